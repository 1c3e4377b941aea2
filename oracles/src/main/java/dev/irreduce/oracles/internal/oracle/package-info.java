/** Learns how a user's test shows the failure, and turns its runs into verdicts. */
@NullMarked
package dev.irreduce.oracles.internal.oracle;

import org.jspecify.annotations.NullMarked;

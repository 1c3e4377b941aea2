/** Runs a process so that nothing of it outlives the call. */
@NullMarked
package dev.irreduce.oracles.internal.process;

import org.jspecify.annotations.NullMarked;

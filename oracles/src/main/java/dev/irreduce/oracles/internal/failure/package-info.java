/** Reads from a process's output what identifies its failure, and compares failures. */
@NullMarked
package dev.irreduce.oracles.internal.failure;

import org.jspecify.annotations.NullMarked;

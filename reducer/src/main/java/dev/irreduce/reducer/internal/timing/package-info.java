/** Finds the passes or switches that a program's speed and correctness depend on. */
@NullMarked
package dev.irreduce.reducer.internal.timing;

import org.jspecify.annotations.NullMarked;

/** Compares two programs by their dataflow, and judges the differences by a policy. */
@NullMarked
package dev.irreduce.reducer.internal.diff;

import org.jspecify.annotations.NullMarked;

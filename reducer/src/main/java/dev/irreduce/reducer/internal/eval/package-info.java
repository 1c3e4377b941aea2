/**
 * The interpreter's engine: values, memory, error bounds, undefined behaviour and limits. It knows
 * no dialect. What each op means is in an {@link dev.irreduce.reducer.internal.eval.OpTable}.
 */
@NullMarked
package dev.irreduce.reducer.internal.eval;

import org.jspecify.annotations.NullMarked;

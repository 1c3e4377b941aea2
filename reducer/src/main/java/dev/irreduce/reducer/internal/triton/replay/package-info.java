/**
 * Reduces a kernel that the GPU runs wrongly, by replaying one launch of it. The interpreter says
 * what each candidate must compute.
 */
@NullMarked
package dev.irreduce.reducer.internal.triton.replay;

import org.jspecify.annotations.NullMarked;

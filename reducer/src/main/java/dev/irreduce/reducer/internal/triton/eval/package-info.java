/** Runs Triton kernels in the interpreter: a launch, the GPU's memory, and what each op means. */
@NullMarked
package dev.irreduce.reducer.internal.triton.eval;

import org.jspecify.annotations.NullMarked;

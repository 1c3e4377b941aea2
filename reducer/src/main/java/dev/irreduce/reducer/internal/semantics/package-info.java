/** What the ops of MLIR's own dialects mean to the interpreter. */
@NullMarked
package dev.irreduce.reducer.internal.semantics;

import org.jspecify.annotations.NullMarked;

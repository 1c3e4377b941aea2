/** Turns a file, in any of the forms that docs/inputs.md lists, into MLIR text. */
/** Turns files as people have them into MLIR text. */
@NullMarked
package dev.irreduce.reducer.internal.input;

import org.jspecify.annotations.NullMarked;

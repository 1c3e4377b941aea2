/** A lossless model of MLIR text, for any dialect. Start at {@link dev.irreduce.parser.Program}. */
@NullMarked
package dev.irreduce.parser;

import org.jspecify.annotations.NullMarked;

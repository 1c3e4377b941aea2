/** Finds rules that may make a failing program pass, by comparing an op with others of its name. */
@NullMarked
package dev.irreduce.reducer.internal.twin;

import org.jspecify.annotations.NullMarked;

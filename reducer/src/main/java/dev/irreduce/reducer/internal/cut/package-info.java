/** The cut: the stage that takes a large program down to the ops around its failure. */
@NullMarked
package dev.irreduce.reducer.internal.cut;

import org.jspecify.annotations.NullMarked;

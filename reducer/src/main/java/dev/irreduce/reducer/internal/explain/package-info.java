/** A workflow: {@code reduce explain} varies a result, and asks the test about each variant. */
@NullMarked
package dev.irreduce.reducer.internal.explain;

import org.jspecify.annotations.NullMarked;

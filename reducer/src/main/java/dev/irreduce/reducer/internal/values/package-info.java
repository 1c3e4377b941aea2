/** The interpreter as the reference, or the guard, of a test that runs a program's {@code main}. */
@NullMarked
package dev.irreduce.reducer.internal.values;

import org.jspecify.annotations.NullMarked;

/** The library's entry point: {@link dev.irreduce.reducer.Reducer}. */
@NullMarked
package dev.irreduce.reducer;

import org.jspecify.annotations.NullMarked;

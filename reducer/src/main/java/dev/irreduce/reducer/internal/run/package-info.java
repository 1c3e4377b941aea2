/** One reduction from its settings to its result: the test, the search and the files. */
@NullMarked
package dev.irreduce.reducer.internal.run;

import org.jspecify.annotations.NullMarked;

/** What a run is, as one immutable value that run.json stores. */
@NullMarked
package dev.irreduce.reducer.internal.spec;

import org.jspecify.annotations.NullMarked;

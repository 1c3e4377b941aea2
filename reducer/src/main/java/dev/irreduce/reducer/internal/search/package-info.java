/** The search: deterministic, sequential code that asks a judge about one candidate at a time. */
@NullMarked
package dev.irreduce.reducer.internal.search;

import org.jspecify.annotations.NullMarked;

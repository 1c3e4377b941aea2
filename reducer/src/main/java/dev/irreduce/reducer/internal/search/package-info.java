/** The search loop, the order of its stages, and the look-ahead that keeps several jobs busy. */
@NullMarked
package dev.irreduce.reducer.internal.search;

import org.jspecify.annotations.NullMarked;

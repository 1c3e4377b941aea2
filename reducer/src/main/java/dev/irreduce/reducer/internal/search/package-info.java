/** The search loop, the state that its stages share, and the stages that try passes' edits. */
@NullMarked
package dev.irreduce.reducer.internal.search;

import org.jspecify.annotations.NullMarked;

/** What a stage of the search is, the state that stages share, and the stages that try edits. */
@NullMarked
package dev.irreduce.reducer.internal.stage;

import org.jspecify.annotations.NullMarked;

/** The stages that use an outside opt tool: its clean-ups, and the reduction of its passes. */
@NullMarked
package dev.irreduce.reducer.internal.opt;

import org.jspecify.annotations.NullMarked;

/** The order of a reduction's stages, and the stages that use an outside opt tool. */
@NullMarked
package dev.irreduce.reducer.internal.plan;

import org.jspecify.annotations.NullMarked;

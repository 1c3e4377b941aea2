/**
 * What passes and the cut share: tags for changes, stand-ins for values, and what a run has
 * learned.
 */
@NullMarked
package dev.irreduce.reducer.internal.repair;

import org.jspecify.annotations.NullMarked;

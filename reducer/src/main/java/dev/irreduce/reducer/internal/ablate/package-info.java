/**
 * Ablations that people design: variants of the IR from a manifest, and passes left out in turn.
 */
@NullMarked
package dev.irreduce.reducer.internal.ablate;

import org.jspecify.annotations.NullMarked;

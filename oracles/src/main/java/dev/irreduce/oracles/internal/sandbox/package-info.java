/** Runs a command on a candidate, in a fresh folder that is deleted afterwards. */
@NullMarked
package dev.irreduce.oracles.internal.sandbox;

import org.jspecify.annotations.NullMarked;

/** Oracles that run a user's command, and their calibration. */
@NullMarked
package dev.irreduce.oracles.internal.command;

import org.jspecify.annotations.NullMarked;

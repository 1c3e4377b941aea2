/** Tells failures apart by what a process printed, leaving out whatever changes from run to run. */
@NullMarked
package dev.irreduce.oracles.internal.signature;

import org.jspecify.annotations.NullMarked;

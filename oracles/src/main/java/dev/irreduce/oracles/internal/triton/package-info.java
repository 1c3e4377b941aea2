/** Runs Triton's compiler and users' Triton scripts. */
@NullMarked
package dev.irreduce.oracles.internal.triton;

import org.jspecify.annotations.NullMarked;

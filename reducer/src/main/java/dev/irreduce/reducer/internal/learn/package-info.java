/** Guesses facts about unknown ops, from their examples in a program and from an opt tool. */
@NullMarked
package dev.irreduce.reducer.internal.learn;

import org.jspecify.annotations.NullMarked;

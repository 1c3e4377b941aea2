/** Everything in this module that knows Triton: its tests, its stages and its dump folders. */
@NullMarked
package dev.irreduce.reducer.internal.triton;

import org.jspecify.annotations.NullMarked;

/** Gets the oracle's answer for a candidate, from the journal or by a call, and records it. */
@NullMarked
package dev.irreduce.reducer.internal.judge;

import org.jspecify.annotations.NullMarked;

/** The run folder and the output file. */
@NullMarked
package dev.irreduce.reducer.internal.evidence;

import org.jspecify.annotations.NullMarked;

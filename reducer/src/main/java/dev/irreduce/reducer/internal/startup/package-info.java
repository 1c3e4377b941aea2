/** Shortens the start of the command line. */
@NullMarked
package dev.irreduce.reducer.internal.startup;

import org.jspecify.annotations.NullMarked;

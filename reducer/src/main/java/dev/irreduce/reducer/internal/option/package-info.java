/**
 * Groups of command-line options that several commands share, and the API calls that they stand
 * for.
 */
@NullMarked
package dev.irreduce.reducer.internal.option;

import org.jspecify.annotations.NullMarked;

/** Reads and writes files: atomic replacement, locks, JSON and YAML. */
@NullMarked
package dev.irreduce.reducer.internal.io;

import org.jspecify.annotations.NullMarked;

/** Judges candidate texts: by a Java function, or by running a command. Knows nothing of the IR. */
@NullMarked
package dev.irreduce.oracles;

import org.jspecify.annotations.NullMarked;

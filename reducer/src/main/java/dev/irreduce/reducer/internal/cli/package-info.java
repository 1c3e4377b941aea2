/** The command line. It turns options into calls of the library's public API. */
/** The command line. No other package prints or exits. */
@NullMarked
package dev.irreduce.reducer.internal.cli;

import org.jspecify.annotations.NullMarked;

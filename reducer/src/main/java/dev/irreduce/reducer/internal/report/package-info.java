/** Turns a run folder into reports, a closing summary, reproduce.sh and a lit test. */
@NullMarked
package dev.irreduce.reducer.internal.report;

import org.jspecify.annotations.NullMarked;

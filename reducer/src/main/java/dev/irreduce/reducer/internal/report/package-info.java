/** Turns a run's journal into text for people. */
@NullMarked
package dev.irreduce.reducer.internal.report;

import org.jspecify.annotations.NullMarked;

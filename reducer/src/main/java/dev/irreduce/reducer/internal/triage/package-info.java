/** {@code reduce triage}: from many failing files to one reduced report for each bug. */
@NullMarked
package dev.irreduce.reducer.internal.triage;

import org.jspecify.annotations.NullMarked;

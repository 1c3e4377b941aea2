/**
 * Compares two programs by their dataflow, and judges the differences by a policy.
 *
 * <p>{@code GraphMatcher} pairs their ops and lists the differences, {@code Checklist} turns those
 * and the policy's checks into findings, and {@code Review} gives the verdict. Throughout, "ours"
 * and "old" mean the reference, and "theirs" and "now" the generated program.
 */
@NullMarked
package dev.irreduce.reducer.internal.diff;

import org.jspecify.annotations.NullMarked;

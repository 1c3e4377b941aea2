package dev.irreduce.reducer.internal.diff;

import dev.irreduce.reducer.Diff.Finding.Severity;

/**
 * How much a difference would matter in the op being compared, or in what computes its operands.
 */
enum Impact {
  /** It would change what the program does. */
  LIVE(Severity.CRITICAL),
  /** The op, or one that uses it, is known to compute the same in both programs. */
  EQUIVALENT(Severity.WARN),
  /** Nothing uses the op. */
  DEAD(Severity.WARN);

  final Severity severity;

  Impact(Severity severity) {
    this.severity = severity;
  }
}

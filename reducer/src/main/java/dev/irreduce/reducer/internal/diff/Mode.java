package dev.irreduce.reducer.internal.diff;

/** What a difference under some op would mean. */
enum Mode {
  LIVE(Severity.CRITICAL),
  /** The op computes the same either way. */
  EQUIVALENT(Severity.WARN),
  /** Nothing uses the op. */
  DEAD(Severity.WARN);

  final Severity severity;

  Mode(Severity severity) {
    this.severity = severity;
  }
}

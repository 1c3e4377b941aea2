package dev.irreduce.reducer.internal.diff;

/** How much a difference matters, the worst first. */
public enum Severity {
  CRITICAL,
  WARN,
  INFO
}

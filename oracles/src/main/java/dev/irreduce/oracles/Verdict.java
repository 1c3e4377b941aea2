package dev.irreduce.oracles;

/** What a candidate did. */
public enum Verdict {
  /** The same failure. */
  SURVIVES,
  /** The same failure, less often. */
  WEAKENS,
  /** Ran clean. */
  DISAPPEARS,
  /** Another failure. */
  CHANGES,
  /** Did not parse or verify, which says nothing about the failure. */
  INVALID,
  /** Too slow, when the failure is no hang. */
  TIMEOUT,
  /**
   * The oracle could not run. The search checks that the oracle still works on the best program,
   * and asks up to three times; then it records this verdict and passes the candidate over.
   */
  INCONCLUSIVE
}

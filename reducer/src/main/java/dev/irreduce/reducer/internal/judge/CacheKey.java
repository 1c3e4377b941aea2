package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Tag;

/**
 * Everything that the oracle's answer may depend on. Two calls with equal keys are the same call.
 *
 * @param text the hash of the candidate's text
 * @param expectation the hash of what it is expected to store, and of its own command if it has one
 * @param attempt counts from 0, as a flaky failure makes the search run one candidate several times
 * @param chainTag see {@link Candidate#chainTag}
 */
public record CacheKey(String text, String expectation, int attempt, Tag chainTag, Method method) {
  /** How the oracle is asked. */
  public enum Method {
    JUDGE,
    /** The opt tool reads the text first, and the oracle is asked only if that accepts it. */
    SCREEN,
    /** With the extra patience that a final result gets. */
    CONFIRM,
    /** The controls are run too, if the oracle finds the failure. */
    GUARDED,
    /** Only the controls are run. */
    CONTROLS
  }

  /** The key of another run of the same candidate. */
  public CacheKey forAttempt(int number) {
    return new CacheKey(text, expectation, number, chainTag, method);
  }
}

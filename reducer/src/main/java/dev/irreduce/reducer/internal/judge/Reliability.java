package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.internal.oracle.Rate;

/**
 * How often the failure shows on programs that have it, and so how often to try before giving up.
 */
public final class Reliability {
  /** The chance of wrongly rejecting a candidate that has the failure. */
  private static final double MISS_RATE = 0.03;

  private static final int MOST_TRIES = 40;

  private Rate rate;

  public Reliability(Rate rate) {
    this.rate = rate;
  }

  public Rate rate() {
    return rate;
  }

  public void observe(int hits, int runs) {
    rate = rate.plus(hits, runs);
  }

  public int tries() {
    double cautious = rate.hits() / (rate.runs() + 2.0);
    return rate.isSteady()
        ? 1
        : (int)
            Math.min(
                MOST_TRIES, Math.max(2, Math.ceil(Math.log(MISS_RATE) / Math.log(1 - cautious))));
  }

  /** Whether needing this many runs for one hit suggests that the failure has become rarer. */
  public boolean isLate(int runs) {
    return !rate.isSteady() && Math.pow(1 - rate.share(), runs - 1) < 0.2;
  }
}

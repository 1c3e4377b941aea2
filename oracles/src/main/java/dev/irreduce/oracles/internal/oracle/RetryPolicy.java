package dev.irreduce.oracles.internal.oracle;

import dev.irreduce.oracles.Outcome;

/**
 * How often to run a text before believing that it does not show a flaky failure. Calibration, the
 * search, ablations and {@code verify} all take their numbers from here.
 */
public final class RetryPolicy {
  /** How many runs of the input show whether the failure is steady. */
  public static final int SAMPLES = 2;

  /** The same, where there is a reason to think that it is not. */
  static final int WARY_SAMPLES = 3;

  /**
   * How often the input is run before giving up on it, and how many runs measure a flaky failure's
   * rate. A failure that shows once in four runs is missed in all of them one time in 300.
   */
  public static final int FLAKY_SAMPLES = 20;

  private RetryPolicy() {}

  /** One run of the oracle. */
  @FunctionalInterface
  public interface Try {
    Outcome run() throws InterruptedException;
  }

  /** The runs for a candidate. One that has the failure is wrongly rejected 3% of the time. */
  public static int forACandidate(Rate rate) {
    // The rate comes from few runs, so it is taken to be a little lower than was seen.
    double share = rate.hits() / (rate.runs() + 2.0);
    return rate.isSteady() ? 1 : Math.min(40, Math.max(2, runsToSee(share, 0.03)));
  }

  /** The runs after which the search believes that its best program has lost the failure. */
  public static int forTheBest(Rate rate) {
    return Math.max(12, 2 * forACandidate(rate));
  }

  /** The runs for a recorded step, which may have been kept at a third of the usual rate. */
  public static int forARecordedStep(Rate rate) {
    return rate.isSteady() ? 1 : Math.min(200, runsToSee(rate.share() / 3, 1e-4));
  }

  /**
   * Whether needing this many runs for the first hit suggests that the failure has become rarer.
   */
  public static boolean isLate(Rate rate, int runs) {
    return !rate.isSteady() && Math.pow(1 - rate.share(), runs - 1) < 0.2;
  }

  /** Runs until the failure shows, or the tries are used up. Returns the last outcome. */
  public static Outcome untilItShows(int tries, Try once) throws InterruptedException {
    Outcome outcome = once.run();
    for (int run = 1; run < tries && !outcome.holds(); run++) {
      outcome = once.run();
    }
    return outcome;
  }

  /** How many runs all miss a failure of this rate with no more than the given chance. */
  private static int runsToSee(double share, double chanceOfAMiss) {
    return (int) Math.ceil(Math.log(chanceOfAMiss) / Math.log(1 - share));
  }
}

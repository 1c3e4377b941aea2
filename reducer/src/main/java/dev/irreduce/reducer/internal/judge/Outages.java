package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.RetryPolicy;
import dev.irreduce.reducer.Ending;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Tells an oracle that has broken from a failure that has gone, and waits for the oracle to come
 * back. A test whose GPU was lost, for example, may say "no failure" to everything for a while.
 */
public final class Outages {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(2);

  /** After this many outages that were over at once, the failure is taken to be flaky instead. */
  private static final int MOST_LAPSES = 2;

  private final Calls calls;
  private final Workers workers;
  private final Budget budget;
  private final Candidate start;
  private int lapses;

  /** The start is known to show the failure. */
  public Outages(Calls calls, Workers workers, Budget budget, Candidate start) {
    this.calls = calls;
    this.workers = workers;
    this.budget = budget;
    this.start = start;
  }

  /**
   * Whether the oracle is to blame when a program misses a failure that used to show every time. It
   * is if the start misses it too, or if that program shows it again.
   */
  boolean explainsMiss(Candidate missed) {
    return lapses < MOST_LAPSES
        && (!calls.runUnrecorded(start).holds() || calls.runUnrecorded(missed).holds());
  }

  /** Whether the start shows the failure within this many runs. */
  boolean startStillFails(int runs) {
    return IntStream.range(0, runs).anyMatch(run -> calls.runUnrecorded(start).holds());
  }

  /**
   * Voids the rejections that an outage may have caused, and waits until the failure shows again.
   */
  public void recover() {
    calls.voidLatestRejections();
    budget.notes().accept("the best result stopped failing, so the latest rejections are void");
    boolean waited =
        await(start, Outcome::holds, outcome -> "not even the input shows the failure any more");
    lapses += waited ? 0 : 1;
  }

  /** Says that a text which must not fail has failed, and waits until it no longer does. */
  void awaitPass(Candidate probe, String what) {
    String trouble = "the test fails even on " + what + ", so it has broken or accepts anything";
    if (!calls.isRetracing()) {
      budget.notes().accept(trouble + "; the search has gone back to the last sound step");
      await(
          probe,
          outcome -> !outcome.holds() && outcome.verdict() != Verdict.INCONCLUSIVE,
          outcome -> trouble);
    }
  }

  /** Waits until the oracle can run again on a text that it has judged before. */
  void awaitAnswer(Candidate best) {
    await(best, outcome -> outcome.verdict() != Verdict.INCONCLUSIVE, Outcome::signature);
  }

  /** Runs a candidate, with ever longer pauses, until that works. Returns whether it ran twice. */
  private boolean await(
      Candidate known, Predicate<Outcome> works, Function<Outcome, String> reason) {
    Duration left = budget.retryFor();
    Duration pause = FIRST_PAUSE;
    for (int run = 1; ; run++) {
      Outcome outcome = calls.runUnrecorded(known);
      if (works.test(outcome)) {
        return run > 1;
      }
      // Even with no time left to wait, a flaky failure gets enough runs to show again.
      if (left.isZero() && run >= RetryPolicy.FLAKY_SAMPLES) {
        throw new Stop(Ending.ORACLE_FAILED, reason.apply(outcome));
      }
      if (!left.isZero()) {
        pause = Collections.min(List.of(pause, left, LONGEST_PAUSE));
        long seconds = Math.max(1, pause.toSeconds());
        budget.notes().accept(reason.apply(outcome) + "; trying again in " + seconds + "s");
        workers.pause(pause);
        left = left.minus(pause);
        pause = pause.multipliedBy(2);
      }
    }
  }
}

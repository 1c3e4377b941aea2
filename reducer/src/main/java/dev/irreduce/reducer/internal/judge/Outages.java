package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.reducer.Ending;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Tells an oracle that has broken from a failure that has gone, and waits for it to come back. */
public final class Outages {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(2);

  /** A failure that goes missing for a moment more often than this is flaky, and treated so. */
  private static final int MOST_LAPSES = 2;

  /** Even without time to wait, a flaky failure gets this many runs to show again. */
  private static final int LEAST_RUNS = 6;

  private final Calls calls;
  private final Workers workers;
  private final Budget pace;
  private final Item start;
  private int lapses;

  /** Unwinds the search when the oracle has been saying no to everything. */
  public static final class Silence extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Silence() {
      super(null, null, false, false);
    }
  }

  /** The start is known to show the failure. */
  public Outages(Calls calls, Workers workers, Budget pace, Item start) {
    this.calls = calls;
    this.workers = workers;
    this.pace = pace;
    this.start = start;
  }

  /**
   * Looks into a program that has just missed a failure which used to show every time.
   *
   * @throws Silence unless the fault is that program's alone
   */
  public void suspect(Item missed) {
    if (lapses < MOST_LAPSES && (!calls.check(start).holds() || calls.check(missed).holds())) {
      throw new Silence();
    }
  }

  /** Throws {@link Silence} unless the start shows the failure in this many runs. */
  public void requireFailure(int runs) {
    if (IntStream.range(0, runs).noneMatch(run -> calls.check(start).holds())) {
      throw new Silence();
    }
  }

  /** Voids the rejections before a {@link Silence}, and waits until the failure shows again. */
  public void recover() {
    calls.voidStreak();
    pace.notes().accept("the best result stopped failing, so the latest rejections are void");
    boolean waited =
        await(start, Outcome::holds, outcome -> "not even the input shows the failure any more");
    lapses += waited ? 0 : 1;
  }

  /** Waits until the oracle can run again on a text that it has judged before. */
  public void awaitAnswer(Item best) {
    await(best, outcome -> outcome.verdict() != Verdict.INCONCLUSIVE, Outcome::signature);
  }

  /** Returns whether it had to pause. */
  private boolean await(Item item, Predicate<Outcome> works, Function<Outcome, String> reason) {
    Duration left = pace.retryFor();
    Duration pause = FIRST_PAUSE;
    for (int run = 1; ; run++) {
      Outcome outcome = calls.check(item);
      if (works.test(outcome)) {
        return run > 1;
      }
      if (left.isZero() && run >= LEAST_RUNS) {
        throw new Stop(Ending.ORACLE_FAILED, reason.apply(outcome));
      }
      if (!left.isZero()) {
        pause = Collections.min(List.of(pause, left, LONGEST_PAUSE));
        pace.notes()
            .accept(
                reason.apply(outcome)
                    + "; trying again in "
                    + Math.max(1, pause.toSeconds())
                    + "s");
        workers.pause(pause);
        left = left.minus(pause);
        pause = pause.multipliedBy(2);
      }
    }
  }
}

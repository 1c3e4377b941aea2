package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What a stage is told about its proposal.
 *
 * @param attempt the oracle's latest answer for this text, if it was ever asked
 * @param tookACall false if the answer was known already
 */
public record Answer(Ruling ruling, @Nullable Attempt attempt, boolean tookACall) {
  public static final Answer UNFIT = new Answer(Ruling.UNFIT, null, false);
  public static final Answer NO_GAIN = new Answer(Ruling.NO_GAIN, null, false);

  /** Whether the proposal became the best program, and if not, why. */
  public enum Ruling {
    ACCEPTED,
    /** The oracle said no, now or earlier. A probe is always rejected. */
    REJECTED,
    /** Not shown to the oracle, as it is no simpler than the best program. */
    NO_GAIN,
    /** Not shown to the oracle, as it is malformed or drops something that the user wants kept. */
    UNFIT
  }

  public boolean accepted() {
    return ruling == Ruling.ACCEPTED;
  }

  /** Whether the oracle's latest answer was this one. */
  public boolean is(Verdict verdict) {
    return attempt != null && attempt.outcome().verdict() == verdict;
  }
}

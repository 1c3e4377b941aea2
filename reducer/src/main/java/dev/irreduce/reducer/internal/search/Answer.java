package dev.irreduce.reducer.internal.search;

import dev.irreduce.reducer.internal.judge.Attempt;
import org.jspecify.annotations.Nullable;

/**
 * What became of a proposal.
 *
 * @param attempt the oracle's last word on it, if it had a say
 * @param cost whether that took a call
 */
public record Answer(Ruling ruling, @Nullable Attempt attempt, boolean cost) {
  public static final Answer UNFIT = new Answer(Ruling.UNFIT, null, false);
  static final Answer NO_GAIN = new Answer(Ruling.NO_GAIN, null, false);

  public enum Ruling {
    ACCEPTED,
    /** The oracle said no, now or earlier; or it was a probe. */
    REJECTED,
    /** Not shown to the oracle, as it is no simpler than the best. */
    NO_GAIN,
    /** Not shown to the oracle, as it is malformed or breaks a limit. */
    UNFIT
  }

  public boolean accepted() {
    return ruling == Ruling.ACCEPTED;
  }
}

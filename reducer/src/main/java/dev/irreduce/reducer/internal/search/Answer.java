package dev.irreduce.reducer.internal.search;

import org.jspecify.annotations.Nullable;

/**
 * What became of a proposal.
 *
 * @param attempt the oracle's last word on it, if it had a say
 * @param cost whether that took a call
 */
record Answer(Ruling ruling, @Nullable Attempt attempt, boolean cost) {
  static final Answer UNFIT = new Answer(Ruling.UNFIT, null, false);
  static final Answer NO_GAIN = new Answer(Ruling.NO_GAIN, null, false);

  enum Ruling {
    ACCEPTED,
    /** The oracle said no, now or earlier; or it was a probe. */
    REJECTED,
    /** Not shown to the oracle, as it is no simpler than the best. */
    NO_GAIN,
    /** Not shown to the oracle, as it is malformed or breaks a limit. */
    UNFIT
  }

  boolean accepted() {
    return ruling == Ruling.ACCEPTED;
  }
}

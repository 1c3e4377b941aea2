package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Tag;

/** A question, with all else that its answer may depend on. */
public record Query(Question question, Tag tag, Method method) {
  /** How the oracle is asked. */
  public enum Method {
    JUDGE,
    /** Only if the opt tool accepts the text. */
    SCREEN,
    CONFIRM
  }
}

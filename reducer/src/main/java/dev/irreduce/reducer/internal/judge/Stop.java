package dev.irreduce.reducer.internal.judge;

import dev.irreduce.reducer.Ending;

/** Ends the search from wherever it is, because it may make no more calls. */
public final class Stop extends RuntimeException {
  private static final long serialVersionUID = 1;

  public final Ending ending;

  public Stop(Ending ending, String reason) {
    super(reason, null, false, false);
    this.ending = ending;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  public static Stop interrupted() {
    return new Stop(Ending.INTERRUPTED, "interrupted");
  }
}

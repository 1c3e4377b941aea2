package dev.irreduce.reducer.internal.search;

import dev.irreduce.reducer.Ending;

/** Unwinds the search when it may make no more calls. */
final class Stop extends RuntimeException {
  private static final long serialVersionUID = 1;

  final Ending ending;

  Stop(Ending ending, String reason) {
    super(reason, null, false, false);
    this.ending = ending;
  }

  static Stop interrupted() {
    return new Stop(Ending.INTERRUPTED, "interrupted");
  }
}

package dev.irreduce.reducer.internal.search;

/** Unwinds the search when it may make no more calls. */
final class Stop extends RuntimeException {
  private static final long serialVersionUID = 1;

  final Search.Ending ending;

  Stop(Search.Ending ending, String reason) {
    super(reason, null, false, false);
    this.ending = ending;
  }

  static Stop interrupted() {
    return new Stop(Search.Ending.INTERRUPTED, "interrupted");
  }
}

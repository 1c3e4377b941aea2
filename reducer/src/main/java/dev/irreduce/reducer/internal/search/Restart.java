package dev.irreduce.reducer.internal.search;

/** Unwinds the search when earlier answers have turned out not to be trustworthy. */
final class Restart extends RuntimeException {
  private static final long serialVersionUID = 1;

  Restart() {
    super(null, null, false, false);
  }
}

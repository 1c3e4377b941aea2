package dev.irreduce.reducer.internal.pass;

/**
 * How many calls the search spends on a kind of edit.
 *
 * @param retried whether an edit that failed is tried again once the program has shrunk
 * @param patience how many edits in a row may fail before the search gives up on this kind
 */
record Effort(boolean retried, int patience) {
  static final Effort FULL = new Effort(true, Integer.MAX_VALUE);
  static final Effort ONCE = onceUpTo(Integer.MAX_VALUE);

  static Effort onceUpTo(int failures) {
    return new Effort(false, failures);
  }
}

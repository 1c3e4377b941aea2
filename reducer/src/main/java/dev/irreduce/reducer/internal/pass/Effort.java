package dev.irreduce.reducer.internal.pass;

/**
 * How many calls a pass is worth.
 *
 * @param retried whether an edit that failed gets another call once the program has shrunk
 * @param patience how many edits in a row may fail before the pass is given up
 */
record Effort(boolean retried, int patience) {
  static final Effort FULL = new Effort(true, Integer.MAX_VALUE);
  static final Effort ONCE = onceUpTo(Integer.MAX_VALUE);

  static Effort onceUpTo(int failures) {
    return new Effort(false, failures);
  }
}

package dev.irreduce.reducer.internal.pass;

/**
 * How many calls the search spends on a kind of edit.
 *
 * @param retried whether an edit that failed is tried again once the program has shrunk
 * @param patience how many edits in a row may fail before the search gives up on this kind
 */
record CallBudget(boolean retried, int patience) {
  static final CallBudget FULL = new CallBudget(true, Integer.MAX_VALUE);
  static final CallBudget ONCE = onceUpTo(48);

  static CallBudget onceUpTo(int failures) {
    return new CallBudget(false, failures);
  }
}

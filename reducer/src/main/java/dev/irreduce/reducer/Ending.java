package dev.irreduce.reducer;

/** Why a reduction ended. Whichever it is, the result is a program that the oracle accepted. */
public enum Ending {
  /**
   * The search ran to its end. Since the result last lost an op or an operand, every edit of the
   * kinds that are retried has been tried alone, such as deleting one op, and none kept the
   * failure. Other kinds, such as edits of types and attributes, are tried at most once.
   */
  FIXPOINT,
  /**
   * The limit on calls or time was reached, or a flaky failure made the search go back too often.
   */
  BUDGET_SPENT,
  /** The oracle stopped working. */
  ORACLE_FAILED,
  /** It was cancelled, or its thread was interrupted. */
  INTERRUPTED
}

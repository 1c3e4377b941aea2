package dev.irreduce.reducer;

/** Why a reduction ended. Whichever it is, the result is a program that the oracle accepted. */
public enum Ending {
  /** No single edit makes the result smaller and keeps the failure. */
  FIXPOINT,
  /** The limit on calls or time was reached. */
  BUDGET_SPENT,
  /** The oracle stopped working. */
  ORACLE_FAILED,
  /** It was cancelled, or its thread was interrupted. */
  INTERRUPTED
}

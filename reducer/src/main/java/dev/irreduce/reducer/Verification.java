package dev.irreduce.reducer;

import java.util.OptionalInt;

/** What came of checking a run. Only this library implements the interface. */
public interface Verification extends Report {
  /** The first step that was altered or no longer holds; empty if all is well. */
  OptionalInt faultyStep();

  /** How many steps are as they were written. */
  int steps();

  /** How many of those the oracle was run on, and accepted. */
  int rerun();
}

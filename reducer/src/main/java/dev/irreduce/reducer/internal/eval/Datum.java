package dev.irreduce.reducer.internal.eval;

/** What an SSA value holds while a program runs. A dialect may add kinds of its own. */
public interface Datum {
  /** How much memory it takes, for the memory limit. */
  default long bytes() {
    return 0;
  }
}

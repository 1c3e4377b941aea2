package dev.irreduce.reducer.internal.evidence;

/** The room that is left for the IR of steps and side findings. */
final class DiskBudget {
  /** Texts this small are always kept: they are the ones that people read. */
  private static final int SMALL = 16 << 10;

  private long left;

  DiskBudget(long bytes) {
    left = bytes;
  }

  /** Returns whether a file of this size may be kept, and if so counts it. */
  boolean take(long bytes) {
    boolean fits = bytes <= left || bytes <= SMALL;
    left -= fits ? bytes : 0;
    return fits;
  }
}

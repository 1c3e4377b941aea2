package dev.irreduce.oracles;

import java.util.Locale;

/** A kind of failure. */
public enum Signal {
  /** Death by a signal, or a sanitizer's report. */
  CRASH,
  /** A failed assertion, or code that was thought unreachable. */
  ASSERTION,
  /** A fatal error of a back end, an assembler or a driver script. */
  COMPILE_FAILURE,
  /** An error message about the IR. */
  DIAGNOSTIC,
  /** No end within the timeout. */
  HANG,
  /** A program that runs, and computes something else than it should. */
  WRONG_RESULT;

  /** The spelling in reports and flags. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

package dev.irreduce.oracles;

/** How a test's exit status says that the failure still shows. */
public enum Interesting {
  /** The test behaves as it did on the input. */
  AUTO,
  EXIT_ZERO,
  EXIT_NONZERO
}

package dev.irreduce.oracles;

/** How a test's exit status says that the failure still shows. */
public enum Interesting {
  /** The test behaves as it did on the input. */
  AUTO,
  /** It exits with 0, as for llvm-reduce and C-Vise. */
  EXIT_ZERO,
  /** It exits with another status, as for mlir-reduce. */
  EXIT_NONZERO
}

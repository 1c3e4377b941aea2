package dev.irreduce.oracles.internal.command;

import static java.util.Objects.requireNonNullElse;

/** The Python that has Triton. */
final class Python {
  private Python() {}

  static String interpreter() {
    return requireNonNullElse(System.getenv("TRITON_PYTHON"), "python3");
  }
}

package dev.irreduce.oracles.internal.tool;

import static java.util.Objects.requireNonNullElse;

/** The Python that has Triton. */
public final class Python {
  private Python() {}

  public static String interpreter() {
    return requireNonNullElse(System.getenv("TRITON_PYTHON"), "python3");
  }
}

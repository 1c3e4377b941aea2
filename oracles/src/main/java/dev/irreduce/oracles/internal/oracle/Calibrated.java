package dev.irreduce.oracles.internal.oracle;

import dev.irreduce.oracles.Failure;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import java.util.Optional;

/** An oracle that has been run on the input, and what it found. */
public interface Calibrated extends Oracle {
  /** What the input did. */
  Outcome baseline();

  /** How often the input showed the failure. */
  Rate rate();

  /** In a line or two, what counts as the same failure. */
  String rule();

  /** The input's failure, if the test's output shows one. */
  default Optional<Failure> failure() {
    return Optional.empty();
  }
}

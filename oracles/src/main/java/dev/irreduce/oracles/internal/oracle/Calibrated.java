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

  /**
   * Whether it is an error if an empty module shows the failure. A user's Java code may want that.
   */
  default boolean passesOnEmptyModule() {
    return true;
  }

  /** Whether a text that is invalid gets another answer than one that runs clean. */
  default boolean tellsInvalidFromClean() {
    return false;
  }

  /**
   * The second run that some tests need to tell the failure from an invalid text with the same
   * message. Its verdict is {@code DISAPPEARS} for a valid text.
   */
  default Optional<Oracle> validityCheck() {
    return Optional.empty();
  }

  /** The same oracle without its {@link #validityCheck}, for a caller that runs that itself. */
  default Calibrated assumingValid() {
    return this;
  }

  /** A warning for the user, if the rule cannot tell the input's failure from others. */
  default Optional<String> warning() {
    return Optional.empty();
  }

  /** What the test printed in the latest {@link #confirm} that held, if that was of this text. */
  default Optional<Printed> confirmed(byte[] text) {
    return Optional.empty();
  }

  /** The input's failure, if the test's output shows one. */
  default Optional<Failure> failure() {
    return Optional.empty();
  }
}

package dev.irreduce.oracles.internal.oracle;

import dev.irreduce.oracles.Failure;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import java.util.Optional;
import java.util.Set;

/**
 * An oracle that adds something to another's calls, and keeps what that one's calibration found.
 */
public interface CalibratedWrapper extends Calibrated {
  Calibrated inner();

  @Override
  default Set<Tag> tags() {
    return inner().tags();
  }

  @Override
  default Outcome baseline() {
    return inner().baseline();
  }

  @Override
  default Rate rate() {
    return inner().rate();
  }

  @Override
  default String rule() {
    return inner().rule();
  }

  @Override
  default Optional<String> warning() {
    return inner().warning();
  }

  @Override
  default Optional<Printed> confirmed(byte[] text) {
    return inner().confirmed(text);
  }

  @Override
  default boolean passesOnEmptyModule() {
    return inner().passesOnEmptyModule();
  }

  @Override
  default boolean tellsInvalidFromClean() {
    return inner().tellsInvalidFromClean();
  }

  @Override
  default Optional<Failure> failure() {
    return inner().failure();
  }
}

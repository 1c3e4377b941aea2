package dev.irreduce.oracles;

import java.util.Optional;

/**
 * A test that has been run on an input, and accepts the candidates that fail as that input does. It
 * holds a scratch folder and perhaps processes until it is closed. Several threads may call it.
 * Only this library implements the interface.
 *
 * @since 0.2.0
 */
public interface CalibratedOracle extends Oracle, AutoCloseable {
  /** What the input did. */
  Outcome baseline();

  /** The input's failure; empty if only the exit status or a matched text shows it. */
  Optional<Failure> failure();

  @Override
  void close();
}

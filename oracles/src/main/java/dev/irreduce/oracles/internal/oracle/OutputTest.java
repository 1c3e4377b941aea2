package dev.irreduce.oracles.internal.oracle;

import java.util.Optional;

/** A failure that is a property of what a test prints when it succeeds. */
public interface OutputTest {
  /** Why an output does not have the property, or empty if it has. Several threads may ask. */
  Optional<String> objection(String stdout) throws InterruptedException;

  /** The property, for people. */
  String words();
}

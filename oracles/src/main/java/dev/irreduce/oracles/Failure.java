package dev.irreduce.oracles;

import java.util.List;

/**
 * What identifies a failure, without the names, numbers and types that a reduction changes. Only
 * this library implements the interface.
 *
 * @since 0.2.0
 */
public interface Failure {
  /** The kind of failure. */
  Signal signal();

  /**
   * The error or the signal's name, with placeholders for names, numbers and types. May be empty.
   */
  String message();

  /** The top frames of the native stack, innermost first; empty if no stack was printed. */
  List<String> frames();

  /**
   * Whether a reduction of this failure would accept the other as the same. That is not symmetric,
   * since the other may have more messages and frames.
   */
  boolean matches(Failure other);
}

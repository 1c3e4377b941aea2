package dev.irreduce.parser.internal.model;

import dev.irreduce.parser.internal.syntax.Fault;

/** Thrown to stop a parse when the text cannot be split into ops. */
final class Malformed extends RuntimeException {
  private static final long serialVersionUID = 1;

  final transient Fault fault;

  Malformed(int offset, String message) {
    super(message, null, false, false);
    fault = new Fault(offset, message);
  }
}

package dev.irreduce.parser.internal.edit;

/** Thrown when changes do not fit together, or would leave a use without its definition. */
final class Conflict extends RuntimeException {
  private static final long serialVersionUID = 1;

  Conflict(String reason) {
    super(reason, null, false, false);
  }
}

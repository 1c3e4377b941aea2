package dev.irreduce.oracles;

/** Thrown when a test cannot be used. The message says what ran and what to fix. */
public final class OracleException extends Exception {
  private static final long serialVersionUID = 1;

  /** With a message for the user. */
  public OracleException(String message) {
    super(message);
  }
}

package dev.irreduce.parser.internal.syntax;

/** The tokens from {@code from} up to, but not including, {@code to}. */
public record Range(int from, int to) {
  public Range {
    if (from < 0 || to < from) {
      throw new IllegalArgumentException("bad token range " + from + ".." + to);
    }
  }

  /** The range of one token. */
  public static Range of(int token) {
    return new Range(token, token + 1);
  }

  public boolean isEmpty() {
    return from == to;
  }

  public int size() {
    return to - from;
  }

  public boolean contains(int token) {
    return from <= token && token < to;
  }
}

package dev.irreduce.parser;

/** The bytes of a source from {@code start} up to, but not including, {@code end}. */
public record Span(int start, int end) {
  /** Refuses a negative start or length. */
  public Span {
    if (start < 0 || end < start) {
      throw new IllegalArgumentException("bad span " + start + ".." + end);
    }
  }

  /** The number of bytes. */
  public int length() {
    return end - start;
  }
}

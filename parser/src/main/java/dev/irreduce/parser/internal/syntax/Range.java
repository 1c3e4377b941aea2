package dev.irreduce.parser.internal.syntax;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;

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

  /** The index of the range that holds a token, among sorted ones that do not overlap; or -1. */
  public static int indexHolding(List<Range> ranges, int token) {
    int found = Collections.binarySearch(ranges, of(token), Comparator.comparingInt(Range::from));
    int index = found >= 0 ? found : -found - 2;
    return index >= 0 && ranges.get(index).contains(token) ? index : -1;
  }
}

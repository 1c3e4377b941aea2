package dev.irreduce.oracles.internal.oracle;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How far two numbers may differ: {@code |got - want| <= absolute + relative * |want|}. Integers
 * must be equal unless {@code integers} is set.
 */
public record Tolerance(double relative, double absolute, boolean integers) {
  public static final Tolerance DEFAULT = new Tolerance(1e-5, 1e-8, false);

  private static final Pattern TOKEN =
      Pattern.compile(
          "0x\\p{XDigit}+|[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?|[a-zA-Z_]\\w*|\\S");
  private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d.]+([eE][-+]?\\d+)?");

  /** A runner prints where each buffer lies, which is no result. */
  private static final Pattern ADDRESS = Pattern.compile("(?<=@ = )0x\\p{XDigit}+");

  /** The first place where two outputs differ, in words; empty if they agree. */
  Optional<String> difference(String got, String want) {
    Matcher ours = TOKEN.matcher(ADDRESS.matcher(got).replaceAll(""));
    Matcher theirs = TOKEN.matcher(ADDRESS.matcher(want).replaceAll(""));
    while (true) {
      String a = ours.find() ? ours.group() : "";
      String b = theirs.find() ? theirs.group() : "";
      if (!a.equals(b) && !isClose(a, b)) {
        return Optional.of(
            (a.isEmpty() ? "nothing" : a) + " instead of " + (b.isEmpty() ? "nothing" : b));
      }
      if (a.isEmpty()) {
        return Optional.empty();
      }
    }
  }

  private boolean isClose(String got, String want) {
    boolean numbers =
        Stream.of(got, want).allMatch(text -> NUMBER.matcher(text).matches() && !text.equals("."));
    if (!numbers || (!integers && (got + want).matches("[-+\\d]+"))) {
      return false;
    }
    double expected = Double.parseDouble(want);
    return Math.abs(Double.parseDouble(got) - expected) <= absolute + relative * Math.abs(expected);
  }
}

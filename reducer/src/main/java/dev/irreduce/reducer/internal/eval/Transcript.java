package dev.irreduce.reducer.internal.eval;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a program has printed. It remembers the numbers, to compare a real run's output with. */
public record Transcript(List<Piece> pieces) {
  private static final Pattern FLOAT =
      Pattern.compile(
          "(-?)(?:(inf)|(nan)|\\d+(?:\\.\\d+)?(?:e[+-]\\d+)?)", Pattern.CASE_INSENSITIVE);
  private static final Pattern INTEGER = Pattern.compile("-?\\d+");
  private static final Pattern WORD = Pattern.compile("\\S+");

  /** The relative error of printing six digits. */
  private static final double PRINTING = 5e-6;

  /**
   * A part of the output.
   *
   * @param number the scalar that the text shows, if it shows one
   * @param arbitrary whether a real run may print any word here
   */
  public record Piece(String text, @Nullable Numbers number, boolean arbitrary) {}

  public String text() {
    return pieces.stream().map(Piece::text).collect(Collectors.joining());
  }

  /** The printed numbers, as scalars. */
  public List<Numbers> numbers() {
    return pieces.stream().flatMap(piece -> Stream.ofNullable(piece.number())).toList();
  }

  /** See {@link Evaluation#disagreement}. */
  public Optional<String> disagreement(String actual) {
    int at = 0;
    for (int k = 0; k < pieces.size(); k++) {
      Piece piece = pieces.get(k);
      // If the program prints two numbers with nothing between them, only the text can split them.
      boolean joined = k + 1 < pieces.size() && pieces.get(k + 1).number() != null;
      int end =
          joined && actual.startsWith(piece.text(), at)
              ? at + piece.text().length()
              : end(piece, actual, at);
      if (end < 0) {
        return Optional.of(describe("'" + piece.text().replace("\n", "\\n") + "'", actual, at));
      }
      at = end;
    }
    return at == actual.length() ? Optional.empty() : Optional.of(describe("the end", actual, at));
  }

  /** Where the piece ends in the actual output, or -1 if something else stands there. */
  private static int end(Piece piece, String actual, int at) {
    Numbers number = piece.number();
    if (number == null && !piece.arbitrary()) {
      return actual.startsWith(piece.text(), at) ? at + piece.text().length() : -1;
    }
    Pattern pattern = number == null ? WORD : number.type().isFloat() ? FLOAT : INTEGER;
    Matcher found = pattern.matcher(actual).region(at, actual.length());
    if (!found.lookingAt()) {
      return -1;
    }
    boolean agrees =
        number == null
            || number.bound(0) == Bounds.OPEN
            || found.group().equals(piece.text())
            || (number.type().isFloat() && isClose(number, parse(found)));
    return agrees ? found.end() : -1;
  }

  private static boolean isClose(Numbers expected, double actual) {
    double value = expected.real(0);
    double printing =
        expected.bound(0) > 0 && Double.isFinite(actual) ? PRINTING * Math.abs(actual) : 0;
    return Bounds.distance(value, actual) <= Bounds.MARGIN * expected.bound(0) + printing;
  }

  private static double parse(Matcher found) {
    if (found.group(2) != null) {
      return found.group(1).isEmpty() ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    }
    return found.group(3) != null ? Double.NaN : Double.parseDouble(found.group());
  }

  private static String describe(String expected, String actual, int at) {
    long line = 1 + actual.chars().limit(at).filter(c -> c == '\n').count();
    String rest =
        actual.substring(at, Math.min(at + 30, actual.length())).lines().findFirst().orElse("");
    return "line "
        + line
        + ": expected "
        + expected
        + ", but found "
        + (at == actual.length() ? "the end" : "'" + rest + "'");
  }
}

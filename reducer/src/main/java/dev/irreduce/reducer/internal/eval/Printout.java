package dev.irreduce.reducer.internal.eval;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Collects what a program prints, in the formats of MLIR's runner and its support libraries. */
public final class Printout {
  /** About what it takes to remember one printed number. */
  private static final int BYTES_PER_PIECE = 160;

  private final Machine machine;
  private final List<Transcript.Piece> pieces = new ArrayList<>();

  private int lines;

  Printout(Machine machine) {
    this.machine = machine;
  }

  public void text(String text) {
    add(new Transcript.Piece(text, null, false));
  }

  /** Prints a word that differs from run to run, such as an address. */
  public void arbitrary(String word) {
    add(new Transcript.Piece(word, null, true));
  }

  /** Prints one element, a float as C's {@code %g} does. */
  public void number(Numbers numbers, int at, boolean unsigned) {
    number(
        numbers,
        at,
        numbers.type().isFloat()
            ? general(numbers.real(at))
            : numbers.big(at, unsigned).toString());
  }

  private void number(Numbers numbers, int at, String text) {
    machine.use(numbers, at);
    add(new Transcript.Piece(text, numbers.at(at), false));
  }

  /** Prints as {@code vector.print} does: {@code ( ( 1, 2 ), ( 3, 4 ) )}, or a bare scalar. */
  public void nested(Numbers numbers) {
    boolean unsigned = numbers.type().isUnsigned() || numbers.type().equals(ElementType.INDEX);
    nested(numbers, 0, 0, unsigned);
  }

  private void nested(Numbers numbers, int dimension, int at, boolean unsigned) {
    if (dimension == numbers.shape().length) {
      number(numbers, at, unsigned);
      return;
    }
    int size = numbers.shape()[dimension];
    text("( ");
    for (int k = 0; k < size; k++) {
      text(k == 0 ? "" : ", ");
      nested(numbers, dimension + 1, at * size + k, unsigned);
    }
    text(" )");
  }

  /** Prints a result of the entry function. The runner prints a float as C's {@code %e} does. */
  void result(Numbers numbers) {
    if (numbers.shape().length == 0 && numbers.type().isFloat()) {
      number(numbers, 0, scientific(numbers.real(0)));
    } else {
      nested(numbers);
    }
    text("\n");
  }

  private void add(Transcript.Piece piece) {
    if (!piece.text().isEmpty()) {
      machine.hold(BYTES_PER_PIECE + piece.text().length());
      pieces.add(piece);
      lines += (int) piece.text().chars().filter(c -> c == '\n').count();
    }
  }

  /** How many lines have been ended. */
  public int lines() {
    return lines;
  }

  Transcript finished() {
    return new Transcript(List.copyOf(pieces));
  }

  /** Java's own {@code %g} keeps trailing zeros, and rounds the shortest decimal, not the value. */
  private static String general(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }
    BigDecimal digits = rounded(value, 6).stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    return sign(value)
        + (exponent >= -4 && exponent < 6
            ? digits.toPlainString()
            : String.format(Locale.ROOT, "%." + (digits.precision() - 1) + "e", digits));
  }

  private static String scientific(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "nan" : value > 0 ? "INF" : "-INF";
    }
    return sign(value) + String.format(Locale.ROOT, "%e", rounded(value, 7));
  }

  private static BigDecimal rounded(double value, int digits) {
    return new BigDecimal(Math.abs(value), new MathContext(digits, RoundingMode.HALF_EVEN));
  }

  private static String sign(double value) {
    return Math.copySign(1, value) < 0 ? "-" : "";
  }
}

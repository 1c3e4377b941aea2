package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.InputException;
import java.util.Locale;

/** The largest and deepest input that is accepted. */
final class InputLimits {
  /** Offsets are ints, and an edit needs room to grow the text. */
  static final int BYTES = 1_500_000_000;

  /** Nothing recurses on depth, but some work grows with the square of the depth. */
  static final int DEPTH = 10_000;

  private InputLimits() {}

  static void requireSize(String name, long bytes) {
    if (bytes > BYTES) {
      throw new InputException(
          String.format(
              Locale.ROOT,
              "%s: is over the limit of %,d bytes; print it without its weights, with"
                  + " --mlir-elide-elementsattrs-if-larger and"
                  + " --mlir-elide-resource-strings-if-larger",
              name,
              BYTES));
    }
  }

  static void requireDepth(Source source) {
    int bracket = new Nesting(source.raw()).read(0, source.raw().length(), DEPTH);
    if (bracket >= 0) {
      throw new ParseException(
          source.problem(
              bracket,
              String.format(
                  Locale.ROOT,
                  "regions and brackets are nested deeper than the limit of %,d levels",
                  DEPTH)));
    }
  }
}

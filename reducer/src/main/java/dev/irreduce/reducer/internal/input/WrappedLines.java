package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Joins the lines that a terminal has cut at its right edge, often in the middle of a word. */
final class WrappedLines {
  private static final int NARROWEST = 60;
  private static final int WIDEST = 400;

  private WrappedLines() {}

  /** The text with each cut line whole again. Empty lines after it keep the others' numbers. */
  static Source joined(Source source, FactTable facts, Consumer<String> notes) {
    TextLines lines = new TextLines(source);
    int width = IntStream.range(0, lines.count()).map(lines::length).max().orElse(0);
    if (width < NARROWEST || width > WIDEST || !cutsOps(lines, width, facts)) {
      return source;
    }
    StringBuilder text = new StringBuilder();
    int cuts = 0;
    for (int line = 0; line < lines.count(); line++) {
      text.append(source.raw(), lines.start(line), lines.end(line));
      // A line may also fill the width by chance.
      if (lines.length(line) == width && !startsAfresh(lines.indentedHead(line + 1))) {
        cuts++;
      } else {
        text.append(
            source.raw().substring(lines.end(line), lines.start(line + 1)).repeat(cuts + 1));
        cuts = 0;
      }
    }
    notes.accept("joined lines that were cut after " + width + " columns");
    return source.withRaw(text.toString());
  }

  /** Whether at least two ops fill the width, and go on with no space on the next line. */
  private static boolean cutsOps(TextLines lines, int width, FactTable facts) {
    return IntStream.range(0, lines.count() - 1)
            .filter(line -> lines.length(line) == width && lines.first(line + 1) > ' ')
            .filter(line -> !startsAfresh(lines.indentedHead(line + 1)))
            .filter(line -> LineKind.of(lines.head(line + 1), facts) != LineKind.IR)
            .filter(line -> LineKind.opStart(lines.head(line)) >= 0 && lines.first(line) != '/')
            .limit(2)
            .count()
        == 2;
  }

  private static boolean startsAfresh(String line) {
    return line.isEmpty() || line.matches("  .*|}.*|//.*") || LineKind.opStart(line) >= 0;
  }
}

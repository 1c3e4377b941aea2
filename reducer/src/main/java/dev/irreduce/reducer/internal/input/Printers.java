package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/**
 * Tells apart the processes that have printed into one log, such as the ranks of a job. Each has
 * numbers of its own in the prefix of its lines, once dates and times are left out.
 */
final class Printers {
  private static final Pattern TIME_OR_TEXT =
      Pattern.compile("\\d+(?:[-/:.]\\d+)+(?:,\\d+)?|\\d{9,}|\\D");

  private final TextLines lines;
  private final int[] prefixLengths;

  /** For each line, the numbers in its prefix. */
  private final String[] printerOf;

  /** The lines on which each printer starts an op. */
  private final Map<String, List<Integer>> ops = new LinkedHashMap<>();

  Printers(TextLines lines, int[] prefixLengths) {
    this.lines = lines;
    this.prefixLengths = prefixLengths;
    printerOf = new String[lines.count()];
    for (int line = 0; line < lines.count(); line++) {
      printerOf[line] = TIME_OR_TEXT.matcher(prefix(line)).replaceAll("");
      if (prefixLengths[line] > 0 && LineKind.opStart(rest(line)) == 0) {
        ops.computeIfAbsent(printerOf[line], any -> new ArrayList<>()).add(line);
      }
    }
  }

  /** The text without prefixes. If several have printed the same IR, one copy is left. */
  Source text(Consumer<String> notes) {
    IntPredicate dropped = line -> false;
    if (numbersNameProcesses()) {
      List<Integer> longest = Collections.max(ops.values(), Comparator.comparingInt(List::size));
      ops.values().forEach(other -> requireStartOf(longest, other));
      String chosen = printerOf[longest.get(0)];
      int last = List.of(printerOf).lastIndexOf(chosen);
      dropped =
          line ->
              prefixLengths[line] > 0
                  && !printerOf[line].equals(chosen)
                  && (ops.containsKey(printerOf[line]) || (line > longest.get(0) && line < last));
      if (ops.size() > 1) {
        notes.accept("holds " + ops.size() + " copies of its IR; reading that of " + name(longest));
      }
    }
    StringBuilder text = new StringBuilder();
    for (int line = 0; line < lines.count(); line++) {
      int from = dropped.test(line) ? lines.end(line) : lines.start(line) + prefixLengths[line];
      text.append(lines.source.raw(), from, lines.start(line + 1));
    }
    return lines.source.withRaw(text.toString());
  }

  /**
   * A process closes the regions that it opens. If the first region is closed under another number,
   * the numbers count lines or seconds. A process may have died early, so any that prints the same
   * first region will do.
   */
  private boolean numbersNameProcesses() {
    List<Integer> firstRegions =
        ops.values().stream()
            .flatMap(own -> own.stream().filter(line -> lines.last(line) == '{').limit(1))
            .toList();
    return firstRegions.stream()
        .takeWhile(line -> rest(line).equals(rest(firstRegions.get(0))))
        .anyMatch(this::isClosedByItsPrinter);
  }

  private boolean isClosedByItsPrinter(int first) {
    Nesting nesting = new Nesting(lines.source.raw());
    for (int line = first; line < lines.count(); line++) {
      if (printerOf[line].equals(printerOf[first])) {
        nesting.read(lines.start(line) + prefixLengths[line], lines.end(line), Integer.MAX_VALUE);
        if (nesting.depth() == 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** A process may have been stopped before it had printed everything. */
  private void requireStartOf(List<Integer> longest, List<Integer> other) {
    for (int i = 0; i < other.size(); i++) {
      if (!rest(other.get(i)).equals(rest(longest.get(i)))) {
        throw new ParseException(
            lines.source.problem(
                lines.start(other.get(i)),
                "this IR of "
                    + name(other)
                    + " differs from that of "
                    + name(longest)
                    + " at line "
                    + (longest.get(i) + 1)
                    + "; keep the lines of only one"));
      }
    }
  }

  private String name(List<Integer> own) {
    return "'" + prefix(own.get(0)).strip() + "'";
  }

  private String prefix(int line) {
    return lines.source.raw().substring(lines.start(line), lines.start(line) + prefixLengths[line]);
  }

  private String rest(int line) {
    return lines.headFrom(lines.start(line) + prefixLengths[line], line);
  }
}

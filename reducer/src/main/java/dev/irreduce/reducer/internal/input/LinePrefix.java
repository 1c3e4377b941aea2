package dev.irreduce.reducer.internal.input;

import static java.util.stream.Collectors.groupingBy;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Removes what a logger, a CI job or a quotation has put before each line. No format is listed
 * here. The prefix is whatever stands before the ops, with its numbers and names left open:
 *
 * <pre>
 * [rank0] 10:11:07   %0 = arith.addi %a, %b : i32     an op, after "[rank0] 10:11:07"
 * [rank0] 10:11:08 }                                  so "[WORD] NUMBER:NUMBER" goes here too
 * </pre>
 */
final class LinePrefix {
  /** How many lines with an op are looked at to find the prefix. */
  private static final int SAMPLES = 100;

  private static final Pattern PART = Pattern.compile("\\w+|\\s+|[^\\w\\s]");

  /** The text before an op is no prefix if it is IR or a comment, or quotes the op in a message. */
  private static final Pattern NO_PREFIX =
      Pattern.compile("%[\\w$.-]|(?<!:)//|^\\s*[}^]|" + LogScan.QUOTED_OP);

  /** The end of IR that a script or a command has in quotes, with what follows on that line. */
  private static final Pattern CLOSING_QUOTE = Pattern.compile("(?m)^}[\"'].*");

  /** A line on which an op starts, cut before that op. */
  private record Sample(int line, String lead, String op) {
    boolean isPlain() {
      return lead.isBlank();
    }

    int gap() {
      return lead.length() - lead.stripTrailing().length();
    }
  }

  private final TextLines lines;
  private final FactTable facts;
  private final List<Sample> samples = new ArrayList<>();

  private LinePrefix(Source source, FactTable facts) {
    lines = new TextLines(source);
    this.facts = facts;
    for (int line = 0; line < lines.count() && samples.size() < SAMPLES; line++) {
      String text = lines.indentedHead(line);
      int op = LineKind.opStart(text);
      if (op >= 0 && !NO_PREFIX.matcher(text.substring(0, op)).find()) {
        samples.add(new Sample(line, text.substring(0, op), text.substring(op).strip()));
      }
    }
  }

  /**
   * The text without a prefix. Its lines keep their numbers.
   *
   * @throws ParseException if several processes have printed IR, and not the same
   */
  static Source removed(Source source, FactTable facts, Consumer<String> notes) {
    LinePrefix text = new LinePrefix(source, facts);
    return text.repeated()
        .map(ops -> new LinePrefix(text.without(ops, notes), facts))
        .orElse(text)
        .withoutOpeningWords(notes);
  }

  /** The samples that show the most common prefix; empty if the IR has none. */
  private Optional<List<Sample>> repeated() {
    if (samples.stream().anyMatch(op -> op.lead().isEmpty() && lines.last(op.line()) == '{')) {
      return Optional.empty();
    }
    return samples.stream()
        .filter(op -> LineKind.of(op.lead().strip(), facts) != LineKind.DIAGNOSTIC)
        .collect(groupingBy(op -> shapeOf(op.lead()), LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .max(
            Comparator.<List<Sample>>comparingInt(List::size)
                .thenComparing(ops -> ops.get(0).isPlain()))
        .filter(ops -> ops.get(0).isPlain() ? isIndentedLog(ops.get(0)) : recurs(ops.get(0)));
  }

  /** Indentation is harmless in IR, but a pass manager's log is split by what starts a line. */
  private boolean isIndentedLog(Sample first) {
    String raw = lines.source.raw();
    return first.gap() > 0
        && first.equals(samples.get(0))
        && (raw.contains(" IR Dump ") || raw.contains("mlir_reproducer"));
  }

  private boolean recurs(Sample op) {
    Pattern shape = Pattern.compile(shapeOf(op.lead()));
    return shape.matcher(lines.head(op.line() + 1)).lookingAt()
        || (op.line() > 0 && shape.matcher(lines.head(op.line() - 1)).lookingAt());
  }

  /** A pattern for prefixes like this one. Words may vary only if it has a number, as logs do. */
  private static String shapeOf(String lead) {
    boolean numbered = lead.chars().anyMatch(Character::isDigit);
    StringBuilder shape = new StringBuilder(lead.isBlank() ? "" : "[ \t]*+");
    for (Matcher parts = PART.matcher(lead.strip()); parts.find(); ) {
      String part = parts.group();
      if (part.isBlank()) {
        continue;
      }
      shape.append(parts.start() > 0 ? "[ \t]*+" : "");
      if (!part.matches("\\w+")) {
        shape.append(Pattern.quote(part));
      } else {
        shape.append(part.matches("\\d+") ? "\\d++" : numbered ? "\\w++" : part + "\\b");
      }
    }
    return shape.toString();
  }

  private Source without(List<Sample> ops, Consumer<String> notes) {
    String example = ops.get(0).lead().strip();
    int gap = ops.stream().mapToInt(Sample::gap).min().orElseThrow();
    Pattern prefix = Pattern.compile(shapeOf(example) + "[ \t]{0," + gap + "}");
    int[] lengths = new int[lines.count()];
    for (int line = 0; line < lengths.length; line++) {
      Matcher match = prefix.matcher(lines.indentedHead(line));
      lengths[line] = match.lookingAt() ? match.end() : 0;
    }
    notes.accept(
        example.isEmpty()
            ? "removed the indentation of this log"
            : "removed a prefix like '" + Source.decode(example) + "' from its lines");
    return new Printers(lines, lengths).text(notes);
  }

  /**
   * A logger that is given several lines marks only the first, as in {@code INFO: module {}}. A
   * string may start in the same way.
   */
  private Source withoutOpeningWords(Consumer<String> notes) {
    int plain = samples.stream().takeWhile(op -> !op.isPlain()).toList().size();
    if (plain == 0) {
      return lines.source;
    }
    Sample op = samples.get(plain - 1);
    boolean goesOn = plain < samples.size() && samples.get(plain).line() == op.line() + 1;
    boolean opens = lines.last(op.line()) == '{' || (goesOn && op.op().matches("[#!/].*"));
    String words = op.lead().strip();
    if (!opens || (LineKind.of(words, facts) == LineKind.IR && !words.endsWith(":"))) {
      return lines.source;
    }
    notes.accept("skipped the words before the IR on line " + (op.line() + 1));
    String raw = lines.source.raw();
    int start = lines.start(op.line());
    String ir = raw.substring(start + op.lead().length());
    if (words.endsWith("\"") || words.endsWith("'")) {
      ir = CLOSING_QUOTE.matcher(ir).replaceFirst("}");
    }
    return lines.source.withRaw(raw.substring(0, start) + ir);
  }
}

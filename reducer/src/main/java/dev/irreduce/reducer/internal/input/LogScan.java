package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.internal.facts.FactTable;
import java.util.BitSet;
import java.util.regex.Pattern;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Goes through a text line by line, and tells the lines of IR from those of a log. A line is
 * skipped only if it looks like a log or prose, or follows such a line and does not look like IR.
 * Damaged IR therefore stays, and the parser reports it.
 *
 * <pre>
 * $ mlir-opt a.mlir          skipped: a prompt
 * func.func &#64;f() {           a program starts
 * a.mlir:2:3: warning: slow  skipped, but the program goes on
 * }
 * Aborted                    skipped; more IR after this would be a second program
 * </pre>
 */
final class LogScan {
  private static final Pattern CARET = Pattern.compile("[\\s|]*~*\\^[~^]*");

  /** A sentence, or the end of the string or markup that held the IR. */
  private static final Pattern NO_PART_OF_AN_OP =
      Pattern.compile("(?:[A-Z)$]|(?:[a-z',]+ ){3}|\"\"\"|'''|</).*");

  private static final Pattern FURTHER_REGION = Pattern.compile("[a-z]\\w* ?(?:\\(.*)?\\{");
  static final String QUOTED_OP = "see current operation:";

  /** A few lines that might be ops are taken for chance among this many times more that are not. */
  private static final int CHANCE = 3;

  /** The lines that are not IR. */
  final BitSet skipped = new BitSet();

  /** The first line of each program. A log line or prose ends a program; a diagnostic does not. */
  final IntArrayList programStarts = new IntArrayList();

  /** The lines that start the output of {@code --mlir-print-ir-after} and the like. */
  final IntArrayList dumpStarts = new IntArrayList();

  /** Those of {@link #programStarts} with a line that no other language has. */
  private final IntArrayList sureStarts = new IntArrayList();

  private final BitSet kept = new BitSet();

  private final TextLines lines;
  private final FactTable facts;
  private final Nesting nesting;
  private final int end;

  /** Whether the last line that was not blank was skipped. */
  private boolean inLog;

  private boolean programEnded = true;

  /** The last line of IR. */
  private int previous = -1;

  LogScan(TextLines lines, int from, int to, FactTable facts) {
    this.lines = lines;
    this.facts = facts;
    end = to;
    nesting = new Nesting(lines.source.raw());
    for (int line = from; line < to; ) {
      line = step(line);
    }
    if (isSure() || skipped.cardinality() > CHANCE * kept.cardinality()) {
      skipUnsurePrograms();
    }
  }

  /** Whether the text holds a line that can only be IR. */
  boolean isSure() {
    return sureStarts.notEmpty();
  }

  /** Skips what only looked like IR, such as {@code pm.run} in a script. */
  private void skipUnsurePrograms() {
    for (int i = 0; i < programStarts.size(); i++) {
      if (sureStarts.binarySearch(programStarts.get(i)) < 0) {
        int next = i + 1 < programStarts.size() ? programStarts.get(i + 1) : end;
        skipped.set(programStarts.get(i), kept.previousSetBit(next - 1) + 1);
      }
    }
    programStarts.clear();
    programStarts.addAll(sureStarts);
  }

  /** Handles a line and the lines that belong to it, and returns the number of the next. */
  private int step(int line) {
    LineKind kind = kind(line);
    if (kind == LineKind.BLANK) {
      if (lines.head(line).contains(" IR Dump ")) {
        dumpStarts.add(line);
        programEnded = programStarts.isEmpty();
      }
      return line + 1;
    }
    if (kind == LineKind.IR || (kind == LineKind.UNCLEAR && !inLog)) {
      if (programEnded && nesting.depth() == 0) {
        programStarts.add(line);
      }
      int start = programStarts.getLast();
      if ((sureStarts.isEmpty() || sureStarts.getLast() != start) && isSurelyIr(lines.head(line))) {
        sureStarts.add(start);
      }
      nesting.read(lines.start(line), lines.start(line + 1), Integer.MAX_VALUE);
      kept.set(line);
      previous = line;
      programEnded = false;
      inLog = false;
      return line + 1;
    }
    int next = Math.min(kind == LineKind.DIAGNOSTIC ? afterDiagnostic(line) : afterLog(line), end);
    skipped.set(line, next);
    programEnded |= kind != LineKind.DIAGNOSTIC;
    inLog = true;
    return next;
  }

  private boolean isSurelyIr(String line) {
    String name = line.split("[^\\w$.]", 2)[0];
    return LineKind.opStart(line) == 0
        || facts.lists(name)
        || line.matches("%\\S+ = .*|[a-z_]\\w*\\.\\S+ (?:.* )?(?:: \\S.*|\\{)");
  }

  /** What a line is, given the lines before it. */
  private LineKind kind(int line) {
    boolean nested = nesting.depth() > 0;
    char first = lines.first(line);
    if (nested && !inLog && (first <= ' ' || first == '%' || first == '}')) {
      return LineKind.IR;
    }
    String head = lines.head(line);
    LineKind kind = LineKind.of(head, facts);
    if (nested) {
      // Inside an op's brackets, words that look like prose may be the op's own syntax.
      boolean log =
          kind == LineKind.LOG
              && (inLog || Character.isUpperCase(first) || Character.isDigit(first));
      return log || kind == LineKind.DIAGNOSTIC || kind == LineKind.BLANK ? kind : LineKind.IR;
    }
    if (kind == LineKind.PROSE && opensRegion(line)) {
      return LineKind.IR;
    }
    return kind == LineKind.PROSE && !programEnded && !inLog && continuesOp(line)
        ? LineKind.UNCLEAR
        : kind;
  }

  /** Whether ops follow a brace that ends this line. An unknown op may look like any words. */
  private boolean opensRegion(int line) {
    int next = line + 1;
    while (next < end && LineKind.of(lines.head(next), facts) == LineKind.BLANK) {
      next++;
    }
    return lines.last(line) == '{' && next < end && isSurelyIr(lines.head(next));
  }

  /** Whether words outside all brackets belong to the op or alias on the lines before them. */
  private boolean continuesOp(int line) {
    String head = lines.head(line);
    char last = lines.last(previous);
    if (",:=".indexOf(last) >= 0 || facts.isClause(head.split("\\W", 2)[0])) {
      return true;
    }
    // After a region has closed or an alias is defined, only a further region can follow.
    boolean isComplete = last == '}' || "}#!".indexOf(lines.first(previous)) >= 0;
    return lines.first(line) <= ' '
        || FURTHER_REGION.matcher(head).matches()
        || (line == previous + 1 && !isComplete && !NO_PART_OF_AN_OP.matcher(head).matches());
  }

  /** A diagnostic may print a whole op, and may quote its source line above a caret. */
  private int afterDiagnostic(int line) {
    int next = line + 1;
    String head = lines.head(line);
    if (head.contains(QUOTED_OP)) {
      Nesting op = new Nesting(lines.source.raw());
      next = head.endsWith(QUOTED_OP) ? next : line;
      do {
        op.read(lines.start(next), lines.start(++next), Integer.MAX_VALUE);
      } while (op.depth() > 0 && next < end);
    }
    return CARET.matcher(lines.head(next + 1)).matches() ? next + 2 : next;
  }

  /** A Python frame quotes its source line, and a shell command may go on after a backslash. */
  private int afterLog(int line) {
    int next = line + 1;
    if (lines.head(line).startsWith("File \"")) {
      return next < end && lines.first(next) == ' ' && !lines.head(next).startsWith("File \"")
          ? next + 1
          : next;
    }
    while (next < end && lines.last(next - 1) == '\\') {
      next++;
    }
    return next;
  }
}

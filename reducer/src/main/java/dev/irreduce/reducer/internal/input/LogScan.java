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
  private static final String QUOTED_OP = "see current operation:";

  /** The lines that are not IR. */
  final BitSet skipped = new BitSet();

  /** The first line of each program. A log line or prose ends a program; a diagnostic does not. */
  final IntArrayList programStarts = new IntArrayList();

  /** The lines that start the output of {@code --mlir-print-ir-after} and the like. */
  final IntArrayList dumpStarts = new IntArrayList();

  /** Whether some line looks like the start of an op. */
  boolean foundOp;

  private final TextLines lines;
  private final FactTable facts;
  private final Nesting nesting;
  private final int end;

  /** Whether the last line that was not blank was skipped. */
  private boolean inLog;

  private boolean programEnded = true;

  /** Whether the last line of IR ended in a comma, a colon or an equals sign. */
  private boolean opUnfinished;

  LogScan(TextLines lines, int from, int to, FactTable facts) {
    this.lines = lines;
    this.facts = facts;
    end = to;
    nesting = new Nesting(lines.source.raw());
    for (int line = from; line < to; ) {
      line = step(line);
    }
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
      foundOp |= kind == LineKind.IR && nesting.depth() == 0;
      nesting.read(lines.start(line), lines.start(line + 1), Integer.MAX_VALUE);
      opUnfinished = nesting.depth() == 0 && ",:=".indexOf(lines.last(line)) >= 0;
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
      boolean log = kind == LineKind.LOG && (inLog || Character.isUpperCase(first));
      return log || kind == LineKind.DIAGNOSTIC || kind == LineKind.BLANK ? kind : LineKind.IR;
    }
    boolean continues =
        !programEnded
            && !inLog
            && (opUnfinished || first <= ' ' || facts.isClause(head.split("\\W", 2)[0]));
    return kind == LineKind.PROSE && continues ? LineKind.UNCLEAR : kind;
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

package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.internal.facts.FactTable;
import java.util.BitSet;
import java.util.regex.Pattern;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Tells the lines of IR from those of a log. A line is dropped only if it looks like a log or like
 * prose, or follows such a line and does not look like IR. So damaged IR stays, to be reported.
 */
final class LogScan {
  private static final Pattern CARET = Pattern.compile("[\\s|]*~*\\^[~^]*");
  private static final String QUOTED_OP = "see current operation:";

  /** The lines that are not IR. */
  final BitSet foreign = new BitSet();

  /** The first line of each stretch of IR. Diagnostics alone do not end a stretch. */
  final IntArrayList stretches = new IntArrayList();

  /** The lines that start the output of {@code --mlir-print-ir-after} and the like. */
  final IntArrayList dumps = new IntArrayList();

  /** Whether some line looks like the start of an op. */
  boolean showsIr;

  private final TextLines lines;
  private final FactTable facts;
  private final Nesting nesting;
  private final int end;
  private boolean inLog;
  private boolean interrupted = true;
  private boolean awaiting;

  LogScan(TextLines lines, int from, int to, FactTable facts) {
    this.lines = lines;
    this.facts = facts;
    end = to;
    nesting = new Nesting(lines.source.raw());
    for (int line = from; line < to; ) {
      line = step(line);
    }
  }

  /** Takes in a line with those that belong to it, and returns the next. */
  private int step(int line) {
    LineKind kind = kind(line);
    if (kind == LineKind.NEUTRAL) {
      if (lines.head(line).contains(" IR Dump ")) {
        dumps.add(line);
        interrupted = stretches.isEmpty();
      }
      return line + 1;
    }
    if (kind == LineKind.IR || (kind == LineKind.UNCLEAR && !inLog)) {
      if (interrupted && nesting.depth() == 0) {
        stretches.add(line);
      }
      showsIr |= kind == LineKind.IR && nesting.depth() == 0;
      nesting.read(lines.start(line), lines.start(line + 1), Integer.MAX_VALUE);
      awaiting = nesting.depth() == 0 && ",:=".indexOf(lines.last(line)) >= 0;
      interrupted = false;
      inLog = false;
      return line + 1;
    }
    int next = Math.min(kind == LineKind.DIAGNOSTIC ? afterDiagnostic(line) : afterLog(line), end);
    foreign.set(line, next);
    interrupted |= kind != LineKind.DIAGNOSTIC;
    inLog = true;
    return next;
  }

  private LineKind kind(int line) {
    boolean nested = nesting.depth() > 0;
    char first = lines.first(line);
    if (nested && !inLog && (first <= ' ' || first == '%' || first == '}')) {
      return LineKind.IR;
    }
    String head = lines.head(line);
    LineKind kind = LineKind.of(head, facts);
    if (nested) {
      // Within an op's brackets, almost any word may be its syntax.
      boolean log = kind == LineKind.LOG && (inLog || Character.isUpperCase(first));
      return log || kind == LineKind.DIAGNOSTIC || kind == LineKind.NEUTRAL ? kind : LineKind.IR;
    }
    boolean continues =
        !interrupted
            && !inLog
            && (awaiting || first <= ' ' || facts.isClause(head.split("\\W", 2)[0]));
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

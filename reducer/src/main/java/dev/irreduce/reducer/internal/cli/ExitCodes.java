package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.parser.ParseException;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.Arrays;
import java.util.List;

/** The exit codes, and how an exception becomes a message and one of them. */
final class ExitCodes {
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;
  static final int NOT_REPRODUCED = 3;
  static final int INTERRUPTED = 130;

  private ExitCodes() {}

  static int statusOf(Ending ending) {
    return switch (ending) {
      case FIXPOINT, BUDGET_SPENT -> 0;
      case ORACLE_FAILED -> FAILED;
      case INTERRUPTED -> INTERRUPTED;
    };
  }

  /** Prints the cause, never a stack trace, and returns the exit code. */
  static int report(Throwable problem, PrintWriter err) {
    Throwable cause =
        problem instanceof UncheckedIOException wrapper ? wrapper.getCause() : problem;
    if (cause instanceof ParseException malformed) {
      err.println(malformed.problem());
      return BAD_INPUT;
    }
    if (cause instanceof InterruptedException || cause instanceof ClosedByInterruptException) {
      err.println("reduce: interrupted");
      return INTERRUPTED;
    }
    if (cause instanceof IOException io) {
      err.println("reduce: " + describe(io));
      return FAILED;
    }
    if (problem instanceof InputException || problem instanceof OracleException) {
      err.println("reduce: " + problem.getMessage());
      return problem instanceof InputException ? BAD_INPUT : NOT_REPRODUCED;
    }
    if (problem instanceof StackOverflowError && isInRegex(problem)) {
      err.println(
          "reduce: a regular expression overflowed the stack on a long text. A repeated group does"
              + " that, so look for one in --match, --keep or your files of patterns: in place of"
              + " (.|\\n)* write (?s).*, and in place of (a|b)* write [ab]*");
      return BAD_INPUT;
    }
    err.println(
        "reduce: internal error: "
            + problem
            + Arrays.stream(problem.getStackTrace())
                .findFirst()
                .map(frame -> " at " + frame)
                .orElse(""));
    return FAILED;
  }

  /** A trace has only the innermost 1,024 frames, so its last one lies within the recursion. */
  private static boolean isInRegex(Throwable overflow) {
    List<StackTraceElement> frames = List.of(overflow.getStackTrace());
    return !frames.isEmpty()
        && frames.get(frames.size() - 1).getClassName().startsWith("java.util.regex.");
  }

  static String describe(IOException problem) {
    return String.valueOf(new InputException(problem).getMessage());
  }
}

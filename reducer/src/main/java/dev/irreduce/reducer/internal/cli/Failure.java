package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.parser.ParseException;
import dev.irreduce.reducer.internal.evidence.BadRun;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;

/** Ends a command with a message and an exit code. */
final class Failure extends RuntimeException {
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;
  static final int NOT_REPRODUCED = 3;
  static final int INTERRUPTED = 130;

  private static final long serialVersionUID = 1;

  private final int status;

  Failure(int status, String message) {
    super(message);
    this.status = status;
  }

  static Failure badInput(String message) {
    return new Failure(BAD_INPUT, message);
  }

  static void require(boolean holds, String message) {
    if (!holds) {
      throw badInput(message);
    }
  }

  /** Prints the cause, never a stack trace, and returns the exit code. */
  static int report(Exception problem, PrintWriter err) {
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
      return io instanceof BadRun ? BAD_INPUT : FAILED;
    }
    if (problem instanceof Failure || problem instanceof OracleException) {
      err.println("reduce: " + problem.getMessage());
      return problem instanceof Failure failure ? failure.status : NOT_REPRODUCED;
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

  static String describe(IOException problem) {
    String reason =
        problem instanceof NoSuchFileException
            ? ": no such file or folder"
            : problem instanceof AccessDeniedException
                ? ": permission denied"
                : problem instanceof FileAlreadyExistsException ? ": a file is in the way" : "";
    return problem.getMessage() + reason;
  }
}

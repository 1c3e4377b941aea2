package dev.irreduce.reducer.internal.io;

import dev.irreduce.reducer.InputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Words the library's errors. */
public final class InputErrors {
  private InputErrors() {}

  public static void require(boolean holds, String message) {
    if (!holds) {
      throw new InputException(message);
    }
  }

  /** The message of some of the JDK's exceptions is only a path. */
  public static String describe(IOException problem) {
    String reason =
        problem instanceof NoSuchFileException
            ? ": no such file or folder"
            : problem instanceof AccessDeniedException
                ? ": permission denied"
                : problem instanceof FileAlreadyExistsException ? ": a file is in the way" : "";
    return problem.getMessage() + reason;
  }
}

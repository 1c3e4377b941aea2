package dev.irreduce.reducer.internal.io;

import dev.irreduce.reducer.InputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Makes the messages for files and settings that cannot be used. */
public final class InputErrors {
  private InputErrors() {}

  public static void require(boolean holds, String message) {
    if (!holds) {
      throw new InputException(message);
    }
  }

  /** Adds the reason to those of the JDK's exceptions whose message is only a path. */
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

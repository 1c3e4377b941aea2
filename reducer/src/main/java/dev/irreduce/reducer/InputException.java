package dev.irreduce.reducer;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Thrown for a file or a setting that cannot be used. The message names the cause. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Makes one with a message for the user. */
  public InputException(String message) {
    super(message);
  }

  /** Makes one for a file that cannot be read or written. The message names the file. */
  public InputException(IOException cause) {
    super(cause.getMessage() + reasonOf(cause), cause);
  }

  /** The message of these exceptions is only a path. */
  private static String reasonOf(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      // Java puts this character for bytes of a name that it cannot decode.
      return String.valueOf(cause.getMessage()).contains("\ufffd")
          ? ": Java cannot open a name that is not valid in this locale's encoding; rename it"
          : ": no such file or folder";
    }
    if (cause instanceof AccessDeniedException) {
      return ": permission denied";
    }
    return cause instanceof FileAlreadyExistsException ? ": a file is in the way" : "";
  }
}

package dev.irreduce.reducer;

import dev.irreduce.reducer.internal.io.InputErrors;
import java.io.IOException;

/** Thrown for a file or a setting that cannot be used. The message names the cause. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Makes one with a message for the user. */
  public InputException(String message) {
    super(message);
  }

  /** Makes one for a file that cannot be read or written. The message names the file. */
  public InputException(IOException cause) {
    super(InputErrors.describe(cause), cause);
  }
}

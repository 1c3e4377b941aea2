package dev.irreduce.reducer.internal.io;

import dev.irreduce.reducer.InputException;
import java.io.IOException;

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
    return String.valueOf(new InputException(problem).getMessage());
  }
}

package dev.irreduce.reducer.internal.option;

import dev.irreduce.reducer.InputException;

/** Refuses options that cannot be used together. */
public final class UsageErrors {
  private UsageErrors() {}

  public static void require(boolean holds, String message) {
    if (!holds) {
      throw new InputException(message);
    }
  }
}

package dev.irreduce.reducer.internal.evidence;

import java.io.IOException;

/** A run folder that cannot be used as asked. The message says why, and what to do. */
public final class BadRun extends IOException {
  private static final long serialVersionUID = 1;

  BadRun(String message) {
    super(message);
  }
}

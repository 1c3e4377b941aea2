package dev.irreduce.reducer;

import dev.irreduce.reducer.internal.io.DurableFiles;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Writes a file as {@code --output} does.
 *
 * @since 0.2.0
 */
public final class AtomicFile {
  private AtomicFile() {}

  /**
   * Replaces a file so that a crash or a full disk leaves either the old contents or the new. A
   * link is followed, and a pipe or a device is written to.
   */
  public static void write(Path file, byte[] bytes) throws IOException {
    DurableFiles.replaceOutput(file, bytes);
  }
}

package dev.irreduce.reducer.internal.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The output of a run, which holds the best result so far. */
public final class ResultFile implements Closeable {
  private final Path file;
  private final boolean isStream;
  private final @Nullable WriteLock lock;
  private byte @Nullable [] unwritten;

  private ResultFile(Path file, boolean isStream, @Nullable WriteLock lock) {
    this.file = file;
    this.isStream = isStream;
    this.lock = lock;
  }

  /** Takes a file for one run. Until that closes it, any other run is refused it. */
  public static ResultFile claim(Path file) throws IOException {
    Path real = DurableFiles.replaceableTarget(file).orElse(null);
    if (real == null) {
      return new ResultFile(file, true, null);
    }
    return new ResultFile(
        file,
        false,
        WriteLock.take(
            real.resolveSibling("." + real.getFileName() + ".lock"),
            file
                + ": another reduce is running with this output; wait for it, stop it, or choose"
                + " another with --output"));
  }

  /** For a file in a run folder, whose lock covers it. */
  public static ResultFile inLockedFolder(Path file) {
    return new ResultFile(file, false, null);
  }

  public Path path() {
    return file;
  }

  /** A pipe or a device cannot take a text back, so it gets only the last one, on closing. */
  public void update(byte[] text) throws IOException {
    if (isStream) {
      unwritten = text;
    } else {
      DurableFiles.replaceOutput(file, text);
    }
  }

  @Override
  public void close() throws IOException {
    if (lock != null) {
      try (lock) {
        lock.deleteFile();
      }
    } else if (unwritten != null) {
      DurableFiles.replaceOutput(file, unwritten);
    }
  }
}

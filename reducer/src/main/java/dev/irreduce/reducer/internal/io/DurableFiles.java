package dev.irreduce.reducer.internal.io;

import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Writes files so that a crash leaves either the old contents or the new. */
public final class DurableFiles {
  /** The JDK copies all that one write is given, so a large file is written in pieces. */
  private static final int CHUNK = 1 << 20;

  private DurableFiles() {}

  public static void replace(Path file, byte[] bytes) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      // A device or pipe cannot be renamed over.
      Files.write(file, bytes);
      return;
    }
    replace(file, bytes, "", true);
  }

  /**
   * Replaces a file that can be made again, such as a report. It does not wait for the disk, and
   * several processes may do it at once.
   */
  public static void replaceUnsynced(Path file, byte[] bytes) throws IOException {
    replace(file, bytes, "." + Long.toHexString(ThreadLocalRandom.current().nextLong()), false);
  }

  private static void replace(Path file, byte[] bytes, String suffix, boolean sync)
      throws IOException {
    Path partial = file.resolveSibling("." + file.getFileName() + suffix + ".partial");
    try {
      write(partial, bytes, false, sync);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** Refuses an output that is one of the user's own files. */
  public static void requireSpares(Path output, List<Path> files) throws IOException {
    for (Path precious : files) {
      InputErrors.require(
          !Files.exists(output) || !Files.exists(precious) || !Files.isSameFile(output, precious),
          output + ": the output would overwrite " + precious + "; choose another with --output");
    }
  }

  /** Writes in place. It uses a stream, as an interrupt would close a channel halfway. */
  public static void write(Path file, byte[] bytes, boolean append, boolean sync)
      throws IOException {
    try (FileOutputStream out = new FileOutputStream(file.toFile(), append)) {
      for (int at = 0; at < bytes.length; at += CHUNK) {
        out.write(bytes, at, Math.min(CHUNK, bytes.length - at));
      }
      if (sync) {
        out.getFD().sync();
      }
    } catch (FileNotFoundException namesTheFile) {
      throw namesTheFile;
    } catch (IOException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }
}

package dev.irreduce.reducer.internal.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes files so that a crash leaves either the old contents or the new. */
public final class DurableFiles {
  private DurableFiles() {}

  public static void replace(Path file, byte[] bytes) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      // A device or pipe cannot be renamed over.
      Files.write(file, bytes);
      return;
    }
    Path partial = file.resolveSibling("." + file.getFileName() + ".partial");
    try {
      write(partial, bytes, StandardOpenOption.TRUNCATE_EXISTING);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  static void appendLine(Path file, String line) throws IOException {
    write(file, (line + "\n").getBytes(UTF_8), StandardOpenOption.APPEND);
  }

  private static void write(Path file, byte[] bytes, StandardOpenOption mode) throws IOException {
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, mode)) {
      for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
        channel.write(rest);
      }
      channel.force(false);
    }
  }
}

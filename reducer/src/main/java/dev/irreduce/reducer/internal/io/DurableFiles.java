package dev.irreduce.reducer.internal.io;

import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Writes files so that a crash leaves either the old contents or the new. */
public final class DurableFiles {
  /** The JDK copies all that one write is given, so a large file is written in pieces. */
  private static final int CHUNK = 1 << 20;

  /** As many as Linux follows. */
  private static final int MOST_LINKS = 40;

  private DurableFiles() {}

  /** Replaces a file of our own. A link in its place is replaced too, and not followed. */
  public static void replace(Path file, byte[] bytes) throws IOException {
    replace(file, bytes, "", true);
  }

  /**
   * Replaces a file that the user named. As with other Unix tools, a link stays a link and its
   * target gets the bytes, and a pipe or a device is written to.
   */
  public static void replaceOutput(Path file, byte[] bytes) throws IOException {
    Optional<Path> target = replaceableTarget(file);
    if (target.isPresent()) {
      replace(target.orElseThrow(), bytes);
    } else {
      write(file, bytes, false, false);
    }
  }

  /**
   * The real path that a name leads to, whether or not a file is there yet. It is empty for what
   * cannot be renamed over: a pipe, a device, or an open file as in {@code /dev/stdout}.
   */
  static Optional<Path> replaceableTarget(Path file) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      return Optional.empty();
    }
    Path target = file.toAbsolutePath();
    for (int links = 0; links <= MOST_LINKS; links++) {
      target = requireNonNull(target.getParent()).toRealPath().resolve(target.getFileName());
      if (target.startsWith("/proc") || target.startsWith("/dev/fd")) {
        return Optional.empty();
      }
      if (!Files.isSymbolicLink(target)) {
        return Optional.of(target);
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    throw new IOException(file + ": too many levels of symbolic links");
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
      keepPermissions(file, partial);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private static void keepPermissions(Path old, Path replacement) {
    try {
      if (Files.isRegularFile(old, LinkOption.NOFOLLOW_LINKS)) {
        Files.setPosixFilePermissions(replacement, Files.getPosixFilePermissions(old));
      }
    } catch (IOException | UnsupportedOperationException none) {
      // Not every file system has permissions.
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

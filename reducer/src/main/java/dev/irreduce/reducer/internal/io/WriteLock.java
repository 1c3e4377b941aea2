package dev.irreduce.reducer.internal.io;

import dev.irreduce.reducer.InputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps other runs from writing a folder or a file. The system releases it when the process dies,
 * so it is never stale.
 */
public final class WriteLock implements Closeable {
  /** The name of a folder's lock file. */
  public static final String IN_FOLDER = "lock";

  /**
   * The system's locks belong to the process, and closing any channel to the file would release
   * one.
   */
  private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private WriteLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  public static WriteLock ofFolder(Path folder) throws IOException {
    return take(
        folder.toRealPath().resolve(IN_FOLDER),
        folder
            + ": another reduce is running in this folder; wait for it, stop it, or choose another"
            + " with --run-dir");
  }

  /** Locks a file, which is named by its real path, and makes it if it is missing. */
  static WriteLock take(Path file, String refusal) throws IOException {
    if (HELD_HERE.add(file)) {
      WriteLock lock;
      try {
        lock =
            new WriteLock(
                file, FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
      } catch (IOException e) {
        HELD_HERE.remove(file);
        throw e;
      }
      // The last holder may have deleted the file since it was opened, and then nobody sees a lock.
      if (lock.isOurs() && Files.exists(file)) {
        return lock;
      }
      lock.close();
    }
    throw new InputException(refusal);
  }

  private boolean isOurs() {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    } catch (IOException unsupported) {
      // Some cluster file systems are mounted without locks, which is no reason to refuse them.
      return true;
    }
  }

  /** Deletes the lock's file. The lock must still be closed. */
  public void deleteFile() throws IOException {
    Files.deleteIfExists(file);
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      HELD_HERE.remove(file);
    }
  }
}

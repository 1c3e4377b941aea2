package dev.irreduce.reducer.internal.evidence;

import static java.util.stream.Collectors.toSet;

import dev.irreduce.reducer.InputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Who may write in a folder: its lock, and whether a run has begun there. */
public final class FolderLock implements AutoCloseable {
  public static final String LOCK = "lock";

  /**
   * The system's locks belong to the process, and closing any channel to the file would release
   * one.
   */
  private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

  private final Path place;
  private final FileChannel channel;

  private FolderLock(Path place, FileChannel channel) {
    this.place = place;
    this.channel = channel;
  }

  /** The system releases this lock when the process dies, so it is never stale. */
  public static FolderLock take(Path folder) throws IOException {
    Path place = folder.toRealPath();
    if (HELD_HERE.add(place)) {
      FolderLock lock;
      try {
        lock =
            new FolderLock(
                place,
                FileChannel.open(
                    folder.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE));
      } catch (IOException e) {
        HELD_HERE.remove(place);
        throw e;
      }
      if (lock.isOurs()) {
        return lock;
      }
      lock.close();
    }
    throw new InputException(
        folder
            + ": another reduce is running in this folder; wait for it, stop it, or choose another"
            + " with --run-dir");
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

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      HELD_HERE.remove(place);
    }
  }

  /** Whether a run can start here: there is nothing, or only a run that never saw its failure. */
  public static boolean isFree(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return !Files.exists(folder, LinkOption.NOFOLLOW_LINKS);
    }
    try (Stream<Path> entries = Files.list(folder)) {
      Set<String> names =
          entries.map(entry -> String.valueOf(entry.getFileName())).collect(toSet());
      return names.isEmpty()
          || (names.contains(LOCK)
              && names.stream().allMatch(FolderLock::isWrittenAtTheStart)
              && JsonLines.read(folder.resolve(Run.STEPS)).isEmpty());
    }
  }

  private static boolean isWrittenAtTheStart(String name) {
    return Set.of(LOCK, "steps", Run.HEADER, Run.ORACLE, Run.CALIBRATION, Run.STEPS)
        .contains(name.replaceAll("^\\.(.*)\\.partial$", "$1"));
  }

  /** Deletes what a run writes before its first step. */
  static void clear(Path folder) throws IOException {
    for (String name : List.of(Run.HEADER, Run.ORACLE, Run.CALIBRATION, Run.STEPS)) {
      Files.deleteIfExists(folder.resolve(name));
    }
    if (Files.isDirectory(folder.resolve("steps"))) {
      try (DirectoryStream<Path> inputs =
          Files.newDirectoryStream(folder.resolve("steps"), "{.,}0000*")) {
        for (Path input : inputs) {
          Files.delete(input);
        }
      }
    }
  }
}

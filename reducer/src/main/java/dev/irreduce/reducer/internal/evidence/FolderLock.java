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
import java.util.stream.Stream;

/** Who may write in a folder: its lock, and whether a run has begun there. */
public final class FolderLock {
  static final String LOCK = "lock";

  private FolderLock() {}

  /** The system releases this lock when the process dies, so it is never stale. */
  static FileChannel lock(Path folder) throws IOException {
    FileChannel channel =
        FileChannel.open(folder.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    boolean taken;
    try {
      taken = channel.tryLock() == null;
    } catch (OverlappingFileLockException e) {
      taken = true;
    } catch (IOException unsupported) {
      // Some cluster file systems are mounted without locks, which is no reason to refuse them.
      taken = false;
    }
    if (taken) {
      channel.close();
      throw new InputException(
          folder
              + ": another reduce is running in this folder; wait for it, stop it, or choose"
              + " another with --run-dir");
    }
    return channel;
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
              && Lines.read(folder.resolve(Run.STEPS)).isEmpty());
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

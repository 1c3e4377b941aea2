package dev.irreduce.reducer.internal.evidence;

import static java.util.stream.Collectors.toSet;

import dev.irreduce.reducer.internal.io.JsonLines;
import dev.irreduce.reducer.internal.io.WriteLock;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A folder in which no run has taken its first step. */
public final class UnbegunFolder {
  private UnbegunFolder() {}

  /** Whether a run can start here: there is nothing, or only a run that never saw its failure. */
  public static boolean isFree(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return !Files.exists(folder, LinkOption.NOFOLLOW_LINKS);
    }
    try (Stream<Path> entries = Files.list(folder)) {
      Set<String> names =
          entries.map(entry -> String.valueOf(entry.getFileName())).collect(toSet());
      return names.isEmpty()
          || (names.contains(WriteLock.IN_FOLDER)
              && names.stream().allMatch(UnbegunFolder::isWrittenAtTheStart)
              && JsonLines.read(folder.resolve(Run.STEPS)).isEmpty());
    }
  }

  private static boolean isWrittenAtTheStart(String name) {
    return Set.of(WriteLock.IN_FOLDER, "steps", Run.HEADER, Run.ORACLE, Run.CALIBRATION, Run.STEPS)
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

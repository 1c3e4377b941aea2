package dev.irreduce.reducer.internal.triage;

import dev.irreduce.reducer.internal.io.InputErrors;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Lists the files of a triage. A fuzzer's have any name, so only reduce's own are left out. */
final class FindingFiles extends SimpleFileVisitor<Path> {
  private final SortedMap<String, Path> found = new TreeMap<>();
  private final List<Path> places;

  private FindingFiles(List<Path> places) {
    this.places = places;
  }

  /** The files that are named, and those at any depth in the folders, by absolute path. */
  static SortedMap<String, Path> in(List<Path> places) throws IOException {
    FindingFiles files = new FindingFiles(places);
    for (Path place : places) {
      InputErrors.require(Files.exists(place), place + ": no such file or folder");
      Files.walkFileTree(place, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, files);
    }
    return files.found;
  }

  private boolean isSkipped(Path path) {
    return !places.contains(path)
        && String.valueOf(path.getFileName()).matches("(?s)\\..*|.*\\.reduced\\.\\w+");
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
    boolean isOurs =
        Files.exists(folder.resolve(TriageFolder.STATE))
            || Files.exists(folder.resolve("steps.jsonl"));
    return isOurs || isSkipped(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    return add(file);
  }

  /** What cannot be opened is listed too, so that the index says why it was not run. */
  @Override
  public FileVisitResult visitFileFailed(Path file, IOException problem) {
    return problem instanceof FileSystemLoopException ? FileVisitResult.CONTINUE : add(file);
  }

  private FileVisitResult add(Path file) {
    if (!isSkipped(file)) {
      found.putIfAbsent(Finding.placeOf(file), file.normalize());
    }
    return FileVisitResult.CONTINUE;
  }
}

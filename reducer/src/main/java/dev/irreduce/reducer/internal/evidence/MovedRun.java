package dev.irreduce.reducer.internal.evidence;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.reducer.internal.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds a run's files when its folder is no longer where the run began.
 *
 * <p>Suppose that {@code /old/runs/r} is now {@code /new/runs/r}. What was moved or copied may be
 * the run folder alone, {@code runs}, or all of {@code /old}. The run's other files tell which: if
 * {@code /old/test.sh} is found at {@code /new/test.sh}, then it was all of {@code /old}.
 *
 * @param before the run folder when the run began
 * @param now its real path today
 */
record MovedRun(RunHeader stored, Path before, Path now) {
  /** The header, with the paths of today. */
  static RunHeader headerOf(Path now, RunHeader stored, Optional<Path> recorded) {
    Path before = recorded.orElseGet(() -> guessedFolder(stored, now));
    return before.equals(now) || isSameFile(before, now)
        ? stored
        : new MovedRun(stored, before, now).header();
  }

  private static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException gone) {
      return false;
    }
  }

  /** Release 0.1.0 made the folder at {@code --run-dir}, or beside the manifest or the input. */
  private static Path guessedFolder(RunHeader stored, Path now) {
    Optional<String> named = stored.argument("--run-dir");
    if (named.isPresent()) {
      return stored.directory().resolve(named.orElseThrow()).normalize();
    }
    Path parent =
        stored
            .input()
            .file()
            .filter(input -> !Files.exists(now.resolve("manifest.yaml")))
            .map(Path::getParent)
            .orElse(stored.directory());
    return parent.resolve(String.valueOf(now.getFileName())).normalize();
  }

  private RunHeader header() {
    Optional<Relocation> project = projectMove();
    Optional<Relocation> test =
        project.filter(move -> testFiles().noneMatch(file -> isLeft(file, move)));
    ObjectNode json = Json.tree(stored);
    if (test.isPresent()) {
      json = (ObjectNode) test.orElseThrow().applyTo(json);
      json.set("relocation", Json.tree(test.orElseThrow()));
    }
    // A launcher's scratch folder goes beside the run folder.
    if (json.at("/spec/outputs/run_dir").isTextual()) {
      json.withObject("/spec/outputs").put("run_dir", now.toString());
    }
    return Json.bind(json.put("output", output(project).toString()), RunHeader.class);
  }

  /** The widest move that has brought along a file of the run, or else none. */
  private Optional<Relocation> projectMove() {
    Relocation widest = null;
    List<Path> unplaced =
        Stream.of(testFiles(), stored.input().file().stream(), Stream.of(stored.output()))
            .flatMap(files -> files)
            .collect(Collectors.toCollection(ArrayList::new));
    for (Relocation move : possibleMoves()) {
      boolean bringsAFile =
          unplaced.stream()
              .anyMatch(file -> file.startsWith(move.from()) && Files.exists(move.applyTo(file)));
      unplaced.removeIf(file -> file.startsWith(move.from()));
      // The test's relative paths are read from the folder in which the run was started.
      boolean bringsTheStart =
          widest != null
              && !stored.directory().startsWith(widest.from())
              && stored.directory().startsWith(move.from())
              && Files.isDirectory(move.applyTo(stored.directory()));
      widest = bringsAFile || bringsTheStart ? move : widest;
    }
    return Optional.ofNullable(widest);
  }

  /** The move of the run folder's parent, and of those above it while the names below agree. */
  private List<Relocation> possibleMoves() {
    List<Relocation> moves = new ArrayList<>();
    Path from = before.getParent();
    Path to = now.getParent();
    while (from != null && to != null && from.getParent() != null && !from.equals(to)) {
      moves.add(new Relocation(from, to));
      if (!Objects.equals(from.getFileName(), to.getFileName())) {
        break;
      }
      from = from.getParent();
      to = to.getParent();
    }
    return moves;
  }

  /** The test's program and scripts, and other files that it names, as in {@code --lib=my.so}. */
  private Stream<Path> testFiles() {
    RunHeader.Test test = stored.test();
    Stream<Path> named =
        test.words().stream()
            .flatMap(word -> Stream.of(word.split("[" + Relocation.BREAKS + "]")))
            .map(stored.directory()::resolve)
            .filter(Files::isRegularFile);
    return Stream.of(
            Stream.of(test.program()), test.scripts().keySet().stream().map(Path::of), named)
        .flatMap(files -> files);
  }

  /** Whether a file is only in its old place, as when just the results were copied. */
  private static boolean isLeft(Path file, Relocation move) {
    return Files.exists(file) && !Files.exists(move.applyTo(file));
  }

  /**
   * The output moves with the project. One that has not moved is given up for a file in the run
   * folder if its own folder is gone, or if this run is a copy and the original still needs it.
   */
  private Path output(Optional<Relocation> project) {
    Path old = stored.output();
    if (!old.isAbsolute() || (Files.exists(old) && !Files.isRegularFile(old))) {
      return old;
    }
    Path moved = project.map(move -> move.applyTo(old)).orElse(old);
    boolean isOurs =
        !old.startsWith(before)
            && (!moved.equals(old) || !Files.exists(before.resolve(Run.HEADER)));
    return isOurs && Files.isDirectory(requireNonNull(moved.getParent()))
        ? moved
        : requireNonNull(old.getFileName());
  }
}

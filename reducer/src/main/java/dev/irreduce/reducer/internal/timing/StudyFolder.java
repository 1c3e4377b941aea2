package dev.irreduce.reducer.internal.timing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.io.JsonLines;
import dev.irreduce.reducer.internal.io.WriteLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;

/**
 * Holds a study's builds, and a line for each build and run that is done. A study decides only by
 * those, so one that is given the lines of a stopped study takes the same course without repeating
 * them.
 */
final class StudyFolder implements AutoCloseable {
  private static final String LINES = "study.jsonl";
  private static final String VARIANTS = "variants";

  private final Path folder;
  private final WriteLock lock;
  private final Deque<JsonNode> unplayed = new ArrayDeque<>();

  /** A build or a run. */
  @FunctionalInterface
  interface Work<T> {
    T run() throws IOException, InterruptedException;
  }

  /**
   * Opens a new folder, or that of a stopped study.
   *
   * @param identity differs between two studies whose times must not be mixed
   */
  StudyFolder(Path named, String identity, Consumer<String> notes) throws IOException {
    InputErrors.require(
        isUsable(named),
        named + ": is neither empty nor a stopped study; choose another folder with --run-dir");
    folder = Files.createDirectories(named.toAbsolutePath());
    lock = WriteLock.ofFolder(named);
    try {
      Path lines = folder.resolve(LINES);
      JsonLines.mend(lines);
      int damaged = JsonLines.forEachSound(lines, unplayed::add);
      JsonNode first = unplayed.poll();
      // The lines name the builds by their paths, so they are of no use in a copy of the folder.
      JsonNode heading = Json.object().put("study", Hashes.of(identity + folder));
      if (damaged == 0 && heading.equals(first)) {
        notes.accept("resuming " + named + " after " + unplayed.size() + " builds and runs");
        return;
      }
      if (first != null) {
        notes.accept(
            named + ": its settings, files or machine have changed, so the study starts afresh");
      }
      unplayed.clear();
      DurableFiles.replace(lines, (heading + "\n").getBytes(UTF_8));
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  private static boolean isUsable(Path folder) {
    List<String> names = List.of(requireNonNullElse(folder.toFile().list(), new String[0]));
    return !Files.isRegularFile(folder)
        && (names.isEmpty()
            || (names.contains(WriteLock.IN_FOLDER)
                && Set.of(WriteLock.IN_FOLDER, LINES, "." + LINES + ".partial", VARIANTS)
                    .containsAll(names)));
  }

  /** The next recorded result; or if there is none left, that of doing the work now. */
  <T> T once(Class<T> type, Work<T> work) throws IOException, InterruptedException {
    if (!unplayed.isEmpty()) {
      return Json.bind(unplayed.remove(), type);
    }
    T result = work.run();
    // Waiting for the disk would disturb the next timed run.
    JsonLines.append(folder.resolve(LINES), Json.line(result), false);
    return result;
  }

  /** An empty folder to build a variant in. */
  Path forVariant(int number) throws IOException {
    Path place = folder.resolve(VARIANTS).resolve(Integer.toString(number));
    FileUtils.deleteDirectory(place.toFile());
    return Files.createDirectories(place);
  }

  /** Deletes the folder of a study that has ended, so that the next one measures anew. */
  void discard() throws IOException {
    Files.delete(folder.resolve(LINES));
    FileUtils.deleteDirectory(folder.resolve(VARIANTS).toFile());
    lock.deleteFile();
    lock.close();
    // If something else has been put there, the folder stays.
    var unused = folder.toFile().delete();
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}

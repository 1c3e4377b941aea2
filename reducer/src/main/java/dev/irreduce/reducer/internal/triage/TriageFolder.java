package dev.irreduce.reducer.internal.triage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.io.WriteLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The folder of a triage, and what it remembers. That changes only when a triage ends. One that is
 * killed before starts again from the same state, and finds its calls in the {@link CallCache} and
 * in the run folders.
 */
final class TriageFolder implements AutoCloseable {
  static final String STATE = "triage.json";
  private static final String CALLS = "calls.jsonl";
  private static final int FORMAT = 1;

  final Path path;
  final List<Bug> bugs = new ArrayList<>();

  /** By place. */
  final SortedMap<String, Finding> findings = new TreeMap<>();

  /** The test with which the findings were made, as {@link Examiner#describe} gives it. */
  String test = "";

  private final WriteLock lock;

  /** The name of each bug that has been saved with a reproducer, by that one's run. */
  private final Map<String, String> homes = new HashMap<>();

  /**
   * triage.json.
   *
   * @param reported whether the user has been told which bugs are new
   */
  private record State(
      int format, boolean reported, String test, List<Bug> bugs, List<Finding> findings) {}

  private record Format(int format) {}

  private TriageFolder(Path path, WriteLock lock) {
    this.path = path;
    this.lock = lock;
  }

  static TriageFolder open(Path path) throws IOException {
    InputErrors.require(
        Files.exists(path.resolve(STATE)) || isUnused(path),
        path + ": is neither empty nor the folder of a triage; choose another with --run-dir");
    TriageFolder folder = new TriageFolder(path, WriteLock.ofFolder(Files.createDirectories(path)));
    try {
      folder.load();
      return folder;
    } catch (IOException | RuntimeException e) {
      folder.close();
      throw e;
    }
  }

  private static boolean isUnused(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return !Files.exists(path);
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries.allMatch(
          entry -> entry.endsWith(WriteLock.IN_FOLDER) || entry.endsWith("." + STATE + ".partial"));
    }
  }

  private void load() throws IOException {
    Path file = path.resolve(STATE);
    if (!Files.exists(file)) {
      save(true);
      return;
    }
    InputErrors.require(
        Json.read(file, Format.class).format() <= FORMAT, file + ": needs a newer reduce");
    State state = Json.read(file, State.class);
    test = state.test();
    state.findings().forEach(finding -> findings.put(finding.place(), finding));
    for (Bug bug : state.bugs()) {
      if (state.reported()) {
        bug.status = bug.isOpen() ? Bug.Status.KNOWN : Bug.Status.FIXED;
      }
      bug.reproducer().ifPresent(own -> homes.put(own.run(), bug.name));
      bugs.add(bug);
    }
  }

  CallCache calls() throws IOException {
    return new CallCache(path.resolve(CALLS));
  }

  /** A run begins among the tries, and moves if it becomes a bug's reproducer. */
  Path runFolder(String run) {
    return homes.containsKey(run) && !Files.exists(tried(run))
        ? path.resolve(homes.get(run))
        : tried(run);
  }

  private Path tried(String run) {
    return path.resolve("tries").resolve(run);
  }

  List<Bug> openBugs() {
    return bugs.stream().filter(Bug::isOpen).toList();
  }

  /** A bug's files: the one that its reproducer came from, and then the smallest first. */
  List<Finding> filesOf(Bug bug) {
    String reported = bug.reproducer().map(own -> own.origin().identity()).orElse("");
    return bug.files.stream()
        .map(place -> requireNonNull(findings.get(place)))
        .sorted(
            Comparator.comparing((Finding each) -> !each.identity().equals(reported))
                .thenComparing(Finding.SMALLEST_FIRST))
        .toList();
  }

  /** Gives a known file its present name and place. It stays in its group. */
  void replace(Finding old, Finding now) {
    findings.remove(old.place());
    findings.put(now.place(), now);
    if (!old.place().equals(now.place())) {
      bugs.stream().filter(bug -> bug.files.contains(old.place())).forEach(bug -> bug.add(now));
      bugs.forEach(bug -> bug.files.remove(old.place()));
    }
  }

  void forget(String place) {
    if (findings.remove(place) != null) {
      bugs.forEach(bug -> bug.files.remove(place));
    }
  }

  /** Names the new bugs, saves the state, and moves each reproducer's run to its bug's name. */
  void commit() throws IOException {
    int last =
        Stream.concat(bugs.stream().map(bug -> bug.name), homes.values().stream())
            .mapToInt(name -> Integer.parseInt("0" + name.replaceAll("\\D", "")))
            .max()
            .orElse(0);
    Map<String, String> now = new HashMap<>();
    for (Bug bug :
        bugs.stream().sorted(Comparator.comparingInt(bug -> -bug.files.size())).toList()) {
      if (bug.name.isEmpty()) {
        bug.name = String.format(Locale.ROOT, "bug-%03d", ++last);
      }
      bug.reproducer().ifPresent(own -> now.put(own.run(), bug.name));
    }
    for (Map.Entry<String, String> home : homes.entrySet()) {
      if (!home.getValue().equals(now.get(home.getKey()))) {
        move(runFolder(home.getKey()), tried(home.getKey()));
      }
    }
    save(false);
    homes.clear();
    homes.putAll(now);
    for (Map.Entry<String, String> home : homes.entrySet()) {
      move(tried(home.getKey()), path.resolve(home.getValue()));
    }
  }

  private static void move(Path from, Path to) throws IOException {
    if (Files.exists(from) && !from.equals(to)) {
      // A report names its own folder.
      Files.deleteIfExists(from.resolve("report.html"));
      Files.createDirectories(requireNonNull(to.getParent()));
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Notes that the index is written, so that its new bugs are known ones the next night. */
  void finish() throws IOException {
    Files.deleteIfExists(path.resolve(CALLS));
    save(true);
  }

  private void save(boolean reported) throws IOException {
    State state = new State(FORMAT, reported, test, bugs, List.copyOf(findings.values()));
    DurableFiles.replace(path.resolve(STATE), (Json.line(state) + "\n").getBytes(UTF_8));
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}

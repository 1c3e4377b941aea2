package dev.irreduce.reducer.internal.triage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.internal.process.Programs;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.run.ScriptKind;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.RunLinesKind;
import dev.irreduce.reducer.internal.spec.TestSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Notices that a tool has been rebuilt. A <em>stamp</em> is made from the sizes and times of the
 * programs that a test names, of those that its scripts name, and of their folders of libraries.
 */
final class ToolStamps {
  private static final Pattern BREAK = Pattern.compile("[^\\w./+-]+");
  private static final int LONGEST_SCRIPT = 1 << 16;

  private final Path directory;
  private final Map<String, String> stamps = new ConcurrentHashMap<>();

  /** Relative paths are read against the folder. */
  ToolStamps(Path directory) {
    this.directory = directory;
  }

  /** The words of a test that may name a program. */
  static List<String> programsOf(TestSpec test) {
    Stream<String> own =
        test.kind() instanceof ScriptKind script
            ? Stream.of(script.script())
            : test.kind() instanceof ProcessKind
                    && !(test.kind() instanceof RunLinesKind)
                    && test.kind().commandLine().isEmpty()
                ? Stream.of(Triton.interpreter())
                : Stream.empty();
    Stream<String> named =
        test.kind() instanceof ProcessKind kind ? kind.scriptWords().stream() : Stream.empty();
    return Stream.concat(own, named).filter(word -> !word.startsWith("-")).toList();
  }

  String of(List<String> programs) {
    return Hashes.of(
        programs.stream()
            .map(word -> stamps.computeIfAbsent(word, this::stampOf))
            .collect(joining()));
  }

  private String stampOf(String words) {
    SortedMap<Path, String> found = new TreeMap<>();
    add(words, directory, found);
    addAllIn(words, directory, found);
    return found.toString();
  }

  /** In a script, a word may also be the name of a variable that holds a program's path. */
  private void addAllIn(String text, Path folder, Map<Path, String> found) {
    for (String word : BREAK.splitAsStream(text).distinct().toList()) {
      add(word, folder, found);
      add(requireNonNullElse(System.getenv(word), ""), folder, found);
    }
  }

  private void add(String word, Path folder, Map<Path, String> found) {
    try {
      // "$here/tool" has become "/tool", which is looked for beside the script.
      for (Path file :
          Stream.concat(
                  Programs.find(word, directory).stream(),
                  Stream.of(directory.resolve(word), folder.resolve("./" + word)))
              .filter(Files::isRegularFile)
              .toList()) {
        addProgram(file.toRealPath(), found);
      }
    } catch (IOException | InvalidPathException unreadable) {
      // Then the test cannot run it either.
    }
  }

  /** Other files than programs are left out, as they may be logs that the test writes. */
  private void addProgram(Path file, Map<Path, String> found) throws IOException {
    boolean isScript = file.toString().matches(".*\\.(sh|bash|py)");
    if (found.containsKey(file) || !(isScript || Files.isExecutable(file))) {
      return;
    }
    found.put(file, Files.size(file) + " " + Files.getLastModifiedTime(file));
    String start;
    try (InputStream in = Files.newInputStream(file)) {
      start = new String(in.readNBytes(LONGEST_SCRIPT), ISO_8859_1);
    }
    Path folder = requireNonNull(file.getParent());
    Path libraries = folder.resolveSibling("lib");
    if (isScript || start.startsWith("#!")) {
      // The system's own scripts, such as zgrep, name half of its programs.
      if (!folder.startsWith("/usr/bin")) {
        addAllIn(start.replaceAll("(?m)^\\s*#[^!].*", ""), folder, found);
      }
    } else if (Files.isDirectory(libraries)) {
      // A new shared library or Python package changes the time of its folder.
      for (Path each :
          List.of(libraries, libraries.resolve(file.getFileName() + "/site-packages"))) {
        found.put(each, Long.toString(each.toFile().lastModified()));
      }
    }
  }
}

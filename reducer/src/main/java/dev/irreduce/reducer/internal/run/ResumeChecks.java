package dev.irreduce.reducer.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.reducer.internal.evidence.RecordedVariables;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.spec.RunSpec;
import dev.irreduce.reducer.internal.spec.StoredSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks that the input and the test are still those that a run began with. */
final class ResumeChecks {
  private static final Pattern SHELL_BREAK = Pattern.compile("[\\s|&;<>()'\"]+");

  private ResumeChecks() {}

  /**
   * The hash of a plain file. It is empty for an unreadable one, and for a pipe, which reading
   * would drain.
   */
  static String hashOf(Path file) throws IOException {
    return Files.isRegularFile(file) && Files.isReadable(file) ? Hashes.of(file) : "";
  }

  /**
   * The hashes of the scripts that a test names, as in {@code python test.py}. Other files that it
   * names may be ones that it writes.
   */
  static Map<String, String> scriptsIn(List<String> lines, Path directory) throws IOException {
    List<String> words =
        lines.stream()
            .flatMap(text -> Stream.concat(Stream.of(text), SHELL_BREAK.splitAsStream(text)))
            .toList();
    Map<String, String> scripts = new TreeMap<>();
    for (String word : words) {
      try {
        Path file = directory.resolve(word).toAbsolutePath().normalize();
        if (Files.isRegularFile(file) && Files.isReadable(file) && isScript(file)) {
          scripts.put(file.toString(), Hashes.of(file));
        }
      } catch (InvalidPathException noPath) {
        // Then it names no script.
      }
    }
    return scripts;
  }

  /** The hash of a file, or of all the files in a folder. */
  static String hashOfAll(Path place) throws IOException {
    try (Stream<Path> files = Files.walk(place, FileVisitOption.FOLLOW_LINKS)) {
      StringBuilder hashes = new StringBuilder();
      for (Path file : files.sorted().toList()) {
        hashes.append(hashOf(file));
      }
      return Hashes.of(hashes.toString());
    }
  }

  private static boolean isScript(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return file.toString().matches(".*\\.(sh|bash|py)")
          || new String(in.readNBytes(2), UTF_8).equals("#!");
    }
  }

  /** Why a new request is not the one that a run was started with, if it is not. */
  static Optional<String> between(RunHeader old, RunHeader now) {
    if (!old.input().hash().equals(now.input().hash())
        || !old.input().name().equals(now.input().name())) {
      return Optional.of("the input has changed");
    }
    if (!old.options().equals(now.options())) {
      return Optional.of("the options have changed");
    }
    return old.test().hash().equals(now.test().hash())
            && old.test().scripts().equals(now.test().scripts())
        ? Optional.empty()
        : Optional.of("the oracle has changed");
  }

  /** Refuses to go on if the input file has been edited. If it is gone, the run's copy is used. */
  static void requireSameInput(Run run) throws IOException {
    RunHeader.Subject input = run.header().input();
    String now = input.file().isPresent() ? hashOf(input.file().orElseThrow()) : "";
    InputErrors.require(
        now.isEmpty() || input.fileHash().isEmpty() || now.equals(input.fileHash()),
        "the input, "
            + input.file().map(Path::toString).orElse("")
            + ", has changed since this run began. To reduce the new text, type the command again."
            + " To go on with the old text, of which the run has a copy, move that file away"
            + " first.");
  }

  /**
   * Says which of the test's files has changed, if one has. A file that has only moved is the same.
   * It refuses a test that lacks one of the run's controls.
   */
  static Optional<String> ofOracle(Run run, RunHeader.Test now) throws IOException {
    RunHeader.Test old = run.header().test();
    if (!old.hash().isEmpty() && !old.hash().equals(hashOf(now.program()))) {
      return Optional.of(
          changed(now.program().toString().isEmpty() ? old.program() : now.program()));
    }
    List<String> given = now.controls().stream().map(RunHeader.GivenControl::condition).toList();
    for (RunHeader.GivenControl control : old.controls()) {
      InputErrors.require(
          given.contains(control.condition()),
          run.folder()
              + ": the run has a control that was not given again: it passes if "
              + control.condition());
    }
    return old.scripts().entrySet().stream()
        .filter(script -> !now.scripts().containsValue(script.getValue()))
        .filter(script -> !now.hash().equals(script.getValue()))
        .findFirst()
        .map(script -> changed(Path.of(script.getKey())));
  }

  static String changed(Path file) {
    return "the oracle, " + file + ", has changed since this run began";
  }

  /** Refuses to go on with another oracle, whose answers would be mixed with the old one's. */
  static void requireSameOracle(Run run, RunHeader.Test test) throws IOException {
    Optional<String> change = ofOracle(run, test);
    InputErrors.require(
        test.controls().size() == run.header().test().controls().size(),
        "a control cannot be added to a run that has begun; start a new run");
    Path copy = run.folder().resolve(Run.ORACLE);
    InputErrors.require(
        change.isEmpty(),
        change.orElse("")
            + ". Put the old one back"
            + (Files.exists(copy) && !hashOf(copy).equals(hashOf(test.program()))
                ? " from " + copy
                : "")
            + ", or start a new run from the best result so far, "
            + run.output());
  }

  /**
   * Whether a run's own records show that this is its test. They cannot for a program's own oracle.
   * A folder of release 0.1.0 has only its arguments to go by.
   */
  static boolean isRecordedTest(RunHeader header, RunSpec spec, Invocation invocation) {
    boolean sameArguments =
        !header.arguments().isEmpty() && header.arguments().equals(invocation.arguments());
    return sameArguments
        || header.spec().filter(stored -> stored.hasTestOf(StoredSpec.of(spec))).isPresent();
  }

  /** The recorded variables that now have another value. */
  static List<String> ofEnvironment(RunHeader header) {
    Map<String, String> now = RecordedVariables.of(System.getenv());
    Map<String, String> then = RecordedVariables.of(header.environment());
    return Stream.concat(now.keySet().stream(), then.keySet().stream())
        .distinct()
        .filter(name -> !Objects.equals(now.get(name), then.get(name)))
        .sorted()
        .toList();
  }
}

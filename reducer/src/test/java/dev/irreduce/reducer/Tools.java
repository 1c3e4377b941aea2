package dev.irreduce.reducer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.cli.InProcess;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Runs {@code reduce} and other programs for tests, each with a time limit. */
public final class Tools {
  public static final Path ROOT = Path.of(System.getProperty("project.root"));
  public static final String LAUNCHER = ROOT.resolve("reduce").toString();
  public static final String PYTHON = requireNonNullElse(System.getenv("TRITON_PYTHON"), "python3");

  /** Shorter than the limit on a test, so that the failure names the command that hung. */
  static final Duration LIMIT = Duration.ofMinutes(4);

  public record Result(int status, String out, String err) {}

  private Tools() {}

  /** Skips the test if this command does not work, except in CI, where that is a failure. */
  public static void need(String... command) throws Exception {
    List<String> quietly =
        Stream.concat(Stream.of("sh", "-c", "\"$@\"", "sh"), Stream.of(command)).toList();
    boolean works = run(ROOT, "", quietly).status() == 0;
    String reason =
        "'" + String.join(" ", command) + "' does not work here; .ci/run shows how to install it";
    if (System.getenv("CI") != null) {
      assertThat(works).as(reason).isTrue();
    }
    Assumptions.assumeTrue(works, reason);
  }

  /**
   * Runs {@code reduce} in a folder. It runs in this JVM if that is its {@link WorkingFolder},
   * which takes a third of the time, and else through the launcher. To test the launcher itself,
   * give {@link #LAUNCHER} to {@link #run}.
   */
  public static Result reduce(Path folder, String... arguments) throws Exception {
    if (WorkingFolder.Lender.isWorkingFolder(folder)) {
      return InProcess.reduce((Object[]) arguments);
    }
    return run(folder, "", Stream.concat(Stream.of(LAUNCHER), Stream.of(arguments)).toList());
  }

  /** Runs a command to its end. If it is late or the test is interrupted, it is killed. */
  public static Result run(Path folder, String input, List<String> command) throws Exception {
    return run(folder, input, command, LIMIT);
  }

  static Result run(Path folder, String input, List<String> command, Duration limit)
      throws Exception {
    Path out = Files.createTempFile("out", "");
    Path err = Files.createTempFile("err", "");
    try {
      Process process =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile())
              .start();
      try {
        // Writing blocks if the command does not read, so it must not hold up the time limit.
        new Thread(() -> feed(process, input)).start();
        if (!process.waitFor(limit.toMillis(), MILLISECONDS)) {
          fail("%s did not end within %s. Its standard error:%n%s", command, limit, text(err));
        }
        return new Result(process.exitValue(), text(out), text(err));
      } finally {
        kill(process);
      }
    } finally {
      Files.delete(out);
      Files.delete(err);
    }
  }

  private static void feed(Process process, String input) {
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(input.getBytes(UTF_8));
    } catch (IOException closed) {
      // A command may end without reading all of its input.
    }
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  /** Kills a process and its descendants, unless it has ended. */
  static void kill(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** Waits for processes to end. One that nobody has reaped yet has no command any more. */
  public static void awaitEnd(List<ProcessHandle> processes) throws InterruptedException {
    Predicate<ProcessHandle> running = process -> process.info().command().isPresent();
    for (int tick = 0; tick < 1200 && processes.stream().anyMatch(running); tick++) {
      Thread.sleep(50);
    }
    assertThat(processes).isNotEmpty().noneMatch(running);
  }

  public static Path script(Path file, String body) throws IOException {
    Files.writeString(file, "#!/bin/sh\n" + body + "\n");
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  public static Path caseFile(String name, String file) {
    return ROOT.resolve("testdata/cases").resolve(name).resolve(file);
  }

  public static int ops(Path file) throws IOException {
    return Program.parse(Source.read(file), FactTable.bundled()).ops().size();
  }
}

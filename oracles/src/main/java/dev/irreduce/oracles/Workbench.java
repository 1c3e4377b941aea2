package dev.irreduce.oracles;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.internal.process.Containment;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.Folders;
import dev.irreduce.oracles.internal.process.Launch;
import dev.irreduce.oracles.internal.process.Runner;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs commands on candidates, each in a fresh folder that is gone afterwards. */
public final class Workbench implements AutoCloseable {
  private static final int OUTPUT_LIMIT = 4 << 20;

  private final Runner runner;
  private final Path root;
  private final String fileName;
  private final AtomicLong calls = new AtomicLong();

  private Workbench(Runner runner, Path root, String fileName) {
    this.runner = runner;
    this.root = root;
    this.fileName = fileName;
  }

  /**
   * Sets up a scratch folder.
   *
   * @param parent where to put it
   * @param fileName what each candidate's file is called
   * @param namespace whether calls may run in a PID namespace of their own
   */
  public static Workbench open(Path parent, String fileName, boolean namespace)
      throws IOException, InterruptedException {
    Runner runner = new Runner(namespace ? Containment.strongest() : Containment.group());
    return new Workbench(
        runner, Files.createTempDirectory(parent.toAbsolutePath(), "reduce-"), fileName);
  }

  String fileName() {
    return fileName;
  }

  /** How many calls have been made. */
  public int calls() {
    return calls.intValue();
  }

  /** Unpacks one of the helper scripts that ship with this module. */
  synchronized Path script(String name) throws OracleException {
    Path file = root.resolve(name);
    try (InputStream in = requireNonNull(Workbench.class.getResourceAsStream(name), name)) {
      return Files.exists(file) ? file : Files.write(file, in.readAllBytes());
    } catch (IOException e) {
      throw new OracleException("cannot write " + file + ": " + e.getMessage());
    }
  }

  /** How to make a call. {@code folder} is null for the fresh one. */
  record Call(
      TestCommand command, @Nullable Path folder, @Nullable Duration timeout, int outputLimit) {
    static Call of(TestCommand command, @Nullable Duration timeout) {
      return new Call(command, null, timeout, OUTPUT_LIMIT);
    }

    Call in(Path other) {
      return new Call(command, other, timeout, outputLimit);
    }

    Call within(@Nullable Duration other) {
      return new Call(command, folder, other, outputLimit);
    }
  }

  Execution run(Call call, Candidate candidate) throws InterruptedException {
    Path scratch = root.resolve(Long.toString(calls.incrementAndGet()));
    Path file = scratch.resolve("work").resolve(fileName);
    Path expectation = scratch.resolve("expect.json");
    Path temporary = scratch.resolve("tmp");
    Map<String, String> environment =
        Map.of(
            "TMPDIR", temporary.toString(),
            "REDUCE_CANDIDATE", file.toString(),
            "REDUCE_TAG", candidate.tag().label(),
            "REDUCE_EXPECT", expectation.toString());
    Launch launch =
        new Launch(
            call.command().wordsFor(file),
            requireNonNullElse(call.folder(), scratch.resolve("work")),
            environment,
            file,
            call.timeout(),
            call.outputLimit());
    try {
      Files.createDirectories(scratch.resolve("work"));
      Files.createDirectory(temporary);
      Files.write(file, candidate.bytes());
      Files.writeString(expectation, candidate.expectation());
      return Files.exists(call.command().program())
          ? runner.run(launch)
          : Runner.notStarted(launch, call.command().program() + " is gone");
    } catch (IOException e) {
      return Runner.notStarted(launch, "cannot write the candidate: " + e.getMessage());
    } finally {
      Folders.delete(scratch);
    }
  }

  @Override
  public void close() {
    Folders.delete(root);
  }
}

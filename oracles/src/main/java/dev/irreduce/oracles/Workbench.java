package dev.irreduce.oracles;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.internal.process.Containment;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.Folders;
import dev.irreduce.oracles.internal.process.Launch;
import dev.irreduce.oracles.internal.process.Runner;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs commands on candidates, each in a fresh folder that is gone afterwards. */
public final class Workbench implements AutoCloseable {
  private static final int OUTPUT_LIMIT = 4 << 20;

  private final Runner runner;
  private final Path root;
  private volatile String fileName;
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

  /** Changes what each candidate's file is called. */
  public void nameCandidates(String name) {
    fileName = name;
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

  /** A path of the given name that lasts as long as this workbench. */
  Path scratch(String name) {
    return root.resolve(name);
  }

  /** Where a call runs. */
  enum Place {
    FRESH,
    /** A fresh folder that also has links to everything in the caller's. */
    MIRROR,
    CALLERS
  }

  /**
   * How to make a call. Stacks are not symbolized unless asked for, as that triples a crash's time.
   */
  record Call(
      TestCommand command,
      Place place,
      boolean symbolize,
      @Nullable Duration timeout,
      long memoryLimit,
      int outputLimit) {
    static Call of(TestCommand command, @Nullable Duration timeout) {
      return new Call(command, Place.FRESH, false, timeout, Long.MAX_VALUE, OUTPUT_LIMIT);
    }

    Call in(Place other) {
      return new Call(command, other, symbolize, timeout, memoryLimit, outputLimit);
    }

    Call symbolized() {
      return new Call(command, place, true, timeout, memoryLimit, outputLimit);
    }

    Call within(Duration other) {
      return new Call(command, place, symbolize, other, memoryLimit, outputLimit);
    }

    Call limited(long bytes) {
      return new Call(command, place, symbolize, timeout, bytes, outputLimit);
    }

    Call keeping(int bytes) {
      return new Call(command, place, symbolize, timeout, memoryLimit, bytes);
    }
  }

  Execution run(Call call, Candidate candidate) throws InterruptedException {
    Path scratch = root.resolve(Long.toString(calls.incrementAndGet()));
    Path work = scratch.resolve("work");
    Path file = work.resolve(fileName);
    Path expectation = scratch.resolve("expect.json");
    Path temporary = scratch.resolve("tmp");
    Map<String, String> environment = new HashMap<>(call.command().environment());
    environment.putAll(
        Map.of(
            "TMPDIR",
            temporary.toString(),
            "REDUCE_CANDIDATE",
            file.toString(),
            "REDUCE_TAG",
            candidate.tag().label(),
            "REDUCE_EXPECT",
            expectation.toString()));
    if (!call.symbolize()) {
      environment.put("LLVM_DISABLE_SYMBOLIZATION", "1");
    }
    if (call.memoryLimit() < Long.MAX_VALUE) {
      environment.put("REDUCE_MEMORY_LIMIT", Long.toString(call.memoryLimit()));
    }
    Path callers = Path.of("").toAbsolutePath();
    Launch launch =
        new Launch(
            call.command().wordsFor(file),
            call.place() == Place.CALLERS ? callers : work,
            environment,
            file,
            call.timeout(),
            call.memoryLimit(),
            call.outputLimit());
    try {
      Files.createDirectories(work);
      Files.createDirectory(temporary);
      Files.write(file, candidate.bytes());
      Files.writeString(expectation, candidate.expectation());
      if (call.place() == Place.MIRROR) {
        mirror(callers, work);
      }
      return Files.exists(call.command().program())
          ? runner.run(launch)
          : Runner.notStarted(launch, call.command().program() + " is gone");
    } catch (IOException e) {
      return Runner.notStarted(launch, "cannot write the candidate: " + e.getMessage());
    } finally {
      Folders.delete(scratch);
    }
  }

  private void mirror(Path from, Path to) throws IOException {
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(from, entry -> !entry.endsWith(fileName))) {
      for (Path entry : entries) {
        Files.createSymbolicLink(to.resolve(from.relativize(entry)), entry);
      }
    }
  }

  @Override
  public void close() {
    Folders.delete(root);
  }
}

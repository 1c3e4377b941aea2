package dev.irreduce.oracles.internal.tool;

import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.Launch;
import dev.irreduce.oracles.internal.process.Programs;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;

/** Runs tools whose output is no verdict, such as compilers and benchmarks, on this machine. */
public final class ToolRunner {
  private static final int OUTPUT_LIMIT = 512 << 20;

  private final Sandbox sandbox;

  /**
   * What a tool did.
   *
   * @param transcript the command, status and output, for a person
   */
  public record Result(
      int status,
      boolean timedOut,
      String stdout,
      String stderr,
      Duration time,
      String transcript) {
    public boolean succeeded() {
      return status == 0 && !timedOut;
    }
  }

  public ToolRunner(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  /** A program by its path or its name on {@code PATH}. */
  public Optional<Path> find(String name) {
    return Programs.find(name, sandbox.directory());
  }

  /** A new folder that lasts until the sandbox is closed. */
  public Path folder(String name) throws IOException {
    return Files.createDirectory(sandbox.scratch(name));
  }

  /** Runs a command in the user's folder. */
  public Result run(List<String> words, Duration timeout) throws InterruptedException {
    return of(sandbox.runner().run(launch(words, timeout), null));
  }

  /**
   * Runs a command in the user's folder, and reports the peak memory of its processes to {@code
   * peaks}.
   */
  Execution watch(List<String> words, Duration timeout, LongConsumer peaks)
      throws InterruptedException {
    return sandbox.runner().run(launch(words, timeout), peaks);
  }

  Path scratch(String name) {
    return sandbox.scratch(name);
  }

  /** Runs a command on a text, as a test would be. */
  public Result runOn(List<String> words, byte[] text, Duration timeout)
      throws InterruptedException {
    return of(
        sandbox.run(
            Sandbox.Call.of(TestCommand.exactly(words), timeout)
                .in(Sandbox.Place.CALLERS)
                .keeping(OUTPUT_LIMIT),
            Submission.probe(text)));
  }

  Launch launch(List<String> words, Duration timeout) {
    return new Launch(
        words,
        sandbox.directory(),
        sandbox.toolEnvironment(),
        Path.of("/dev/null"),
        timeout,
        Long.MAX_VALUE,
        OUTPUT_LIMIT);
  }

  static Result of(Execution run) {
    return new Result(
        run.status(),
        run.ending() == Execution.Ending.TIMED_OUT,
        run.stdout(),
        run.stderr(),
        run.time(),
        run.transcript());
  }
}

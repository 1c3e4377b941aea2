package dev.irreduce.oracles.internal.tool;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
import java.util.OptionalLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs tools whose output is no verdict, such as compilers and benchmarks, on this machine. */
public final class ToolRunner {
  private static final int OUTPUT_LIMIT = 512 << 20;

  /** A shell's own line in procfs adds up the faults of the children that it has waited for. */
  private static final String COUNTING =
      "\"$@\"; status=$?; cat /proc/$$/stat >\"$0\" 2>/dev/null; exit $status";

  private static final Pattern LAST_CPU = Pattern.compile("Cpus_allowed_list:.*?(\\d+)\\n");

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

  /**
   * A run with its counters, where the system has them.
   *
   * @param peakBytes the most resident memory of any one of its processes, sampled every 2 ms
   */
  public record Counted(Result result, OptionalLong pageFaults, OptionalLong peakBytes) {}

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

  /** Like {@link #run}. The watching disturbs the time a little. */
  public Counted count(List<String> words, Duration timeout)
      throws InterruptedException, IOException {
    Path stat = sandbox.scratch("stat");
    Files.deleteIfExists(stat);
    LongAccumulator peak = new LongAccumulator(Math::max, 0);
    List<String> counting =
        Stream.concat(Stream.of("sh", "-c", COUNTING, stat.toString()), words.stream()).toList();
    Execution run = sandbox.runner().run(launch(counting, timeout), peak::accumulate);
    String[] fields =
        (Files.exists(stat) ? Files.readString(stat) : "")
            .replaceFirst("(?s).*\\) ", "")
            .split(" ", -1);
    return new Counted(
        of(
            new Execution(
                launch(words, timeout),
                run.ending(),
                run.status(),
                run.stdout(),
                run.stderr(),
                run.time())),
        fields.length > 10
            ? OptionalLong.of(Long.parseLong(fields[8]) + Long.parseLong(fields[10]))
            : OptionalLong.empty(),
        peak.get() > 0 ? OptionalLong.of(peak.get()) : OptionalLong.empty());
  }

  /**
   * The words that pin a command, or none if this system cannot.
   *
   * @param cpus such as {@code 2} or {@code 0-3}; if empty, the last that this process may use
   */
  public List<String> pinning(String cpus) throws InterruptedException {
    String chosen = cpus;
    try {
      Matcher last =
          LAST_CPU.matcher(
              cpus.isEmpty() ? Files.readString(Path.of("/proc/self/status"), ISO_8859_1) : "");
      chosen = last.find() ? last.group(1) : cpus;
    } catch (IOException notLinux) {
      return List.of();
    }
    return run(List.of("taskset", "-c", chosen, "true"), Duration.ofMinutes(1)).succeeded()
        ? List.of("taskset", "-c", chosen)
        : List.of();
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

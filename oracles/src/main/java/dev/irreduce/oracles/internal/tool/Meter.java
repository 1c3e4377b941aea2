package dev.irreduce.oracles.internal.tool;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.irreduce.oracles.internal.process.Execution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Helps to time a program: pins it to CPUs, and counts its page faults and memory. */
public record Meter(ToolRunner tools) {
  /**
   * Runs a command, and saves the shell's line in procfs, which adds up the page faults of its
   * children.
   */
  private static final String COUNTING =
      "\"$@\"; status=$?; cat /proc/$$/stat >\"$0\" 2>/dev/null; exit $status";

  private static final Pattern LAST_CPU = Pattern.compile("Cpus_allowed_list:.*?(\\d+)\\n");

  /**
   * A run with its counters, where the system has them.
   *
   * @param peakBytes the most resident memory of any one of its processes, sampled every 2 ms
   */
  public record Counted(
      ToolRunner.Result result, OptionalLong pageFaults, OptionalLong peakBytes) {}

  /** Runs a command and counts. The watching disturbs its time a little. */
  public Counted count(List<String> words, Duration timeout)
      throws InterruptedException, IOException {
    Path stat = tools.scratch("stat");
    Files.deleteIfExists(stat);
    LongAccumulator peak = new LongAccumulator(Math::max, 0);
    List<String> counting =
        Stream.concat(Stream.of("sh", "-c", COUNTING, stat.toString()), words.stream()).toList();
    Execution run = tools.watch(counting, timeout, peak::accumulate);
    String[] fields =
        (Files.exists(stat) ? Files.readString(stat) : "")
            .replaceFirst("(?s).*\\) ", "")
            .split(" ", -1);
    return new Counted(
        ToolRunner.of(
            new Execution(
                tools.launch(words, timeout),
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
    return tools.run(List.of("taskset", "-c", chosen, "true"), Duration.ofMinutes(1)).succeeded()
        ? List.of("taskset", "-c", chosen)
        : List.of();
  }
}

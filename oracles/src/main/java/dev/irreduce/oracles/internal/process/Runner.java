package dev.irreduce.oracles.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs processes, each to its end or its timeout. */
public final class Runner {
  private static final long MEMORY_POLL_NANOS = 25_000_000;
  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");

  private static final long PEAK_POLL_NANOS = 2_000_000;
  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");

  /** triton_server.py prints this. Its workers are no descendants of a call, so it watches them. */
  private static final String ENDED_FOR_MEMORY = "reduce: over the memory limit";

  private final Containment containment;

  public Runner(Containment containment) {
    this.containment = containment;
  }

  /**
   * Runs one. When this returns or is interrupted, the whole process tree has been ended.
   *
   * @param peaks if given, is told now and then of the most memory that each process has held
   */
  public Execution run(Launch launch, @Nullable LongConsumer peaks) throws InterruptedException {
    String marker = UUID.randomUUID().toString();
    ProcessBuilder builder =
        new ProcessBuilder(containment.wrap(launch.command()))
            .directory(launch.folder().toFile())
            .redirectInput(launch.input().toFile());
    builder.environment().putAll(launch.environment());
    builder.environment().put(Containment.MARKER, marker);
    long started = System.nanoTime();
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      return notStarted(launch, String.valueOf(e.getMessage()));
    }
    BoundedOutput stdout = BoundedOutput.start(process.getInputStream(), launch.outputLimit());
    BoundedOutput stderr = BoundedOutput.start(process.getErrorStream(), launch.outputLimit());
    Execution.Ending ending;
    try {
      ending = await(process, launch, started, peaks);
    } finally {
      containment.end(process, marker);
    }
    Duration time = Duration.ofNanos(System.nanoTime() - started);
    String errors = stderr.text();
    if (launch.memoryLimit() < Long.MAX_VALUE && errors.contains(ENDED_FOR_MEMORY)) {
      ending = Execution.Ending.OUT_OF_MEMORY;
    }
    return new Execution(launch, ending, process.waitFor(), stdout.text(), errors, time);
  }

  private static Execution.Ending await(
      Process process, Launch launch, long started, @Nullable LongConsumer peaks)
      throws InterruptedException {
    long limit = launch.timeout() == null ? Long.MAX_VALUE : launch.timeout().toNanos();
    boolean limited = launch.memoryLimit() < Long.MAX_VALUE;
    long poll = peaks != null ? PEAK_POLL_NANOS : limited ? MEMORY_POLL_NANOS : Long.MAX_VALUE / 2;
    for (long left = limit; left > 0; left = limit - (System.nanoTime() - started)) {
      if (process.waitFor(Math.min(left, poll), TimeUnit.NANOSECONDS)) {
        return Execution.Ending.EXITED;
      }
      if (peaks != null) {
        process.descendants().mapToLong(each -> bytes(each, PEAK)).forEach(peaks);
      }
      if (limited
          && process.descendants().mapToLong(each -> bytes(each, RESIDENT)).sum()
              > launch.memoryLimit()) {
        return Execution.Ending.OUT_OF_MEMORY;
      }
    }
    return Execution.Ending.TIMED_OUT;
  }

  /**
   * A process's memory. A limit on address space would be simpler than polling, but sanitizers and
   * CUDA reserve terabytes of it.
   */
  private static long bytes(ProcessHandle process, Pattern field) {
    try {
      Matcher size =
          field.matcher(
              Files.readString(
                  Path.of("/proc", Long.toString(process.pid()), "status"), ISO_8859_1));
      return size.find() ? Long.parseLong(size.group(1)) << 10 : 0;
    } catch (IOException gone) {
      return 0;
    }
  }

  public static Execution notStarted(Launch launch, String reason) {
    return new Execution(launch, Execution.Ending.NOT_STARTED, 127, "", reason, Duration.ZERO);
  }
}

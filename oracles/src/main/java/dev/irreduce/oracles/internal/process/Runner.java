package dev.irreduce.oracles.internal.process;

import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Runs processes, each to its end or its timeout. */
public final class Runner {
  private final Containment containment;

  public Runner(Containment containment) {
    this.containment = containment;
  }

  /** Runs one. When this returns or is interrupted, the whole process tree has been ended. */
  public Execution run(Launch launch) throws InterruptedException {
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
    boolean exited;
    try {
      Duration timeout = launch.timeout();
      exited =
          process.waitFor(
              timeout == null ? Long.MAX_VALUE / 2 : timeout.toNanos(), TimeUnit.NANOSECONDS);
    } finally {
      containment.end(process, marker);
    }
    Duration time = Duration.ofNanos(System.nanoTime() - started);
    return new Execution(
        launch,
        exited ? Execution.Ending.EXITED : Execution.Ending.TIMED_OUT,
        process.waitFor(),
        stdout.text(),
        stderr.text(),
        time);
  }

  public static Execution notStarted(Launch launch, String reason) {
    return new Execution(launch, Execution.Ending.NOT_STARTED, 127, "", reason, Duration.ZERO);
  }
}

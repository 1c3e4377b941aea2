package dev.irreduce.reducer.internal.cli;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Interrupts the thread that made it when a time is up, unless it has been closed by then. */
final class Deadline implements AutoCloseable {
  private final Thread worker = Thread.currentThread();
  private boolean open = true;
  private boolean passed;

  Deadline(Optional<Duration> limit) {
    limit.ifPresent(
        time ->
            CompletableFuture.delayedExecutor(time.toNanos(), TimeUnit.NANOSECONDS)
                .execute(this::pass));
  }

  private synchronized void pass() {
    if (open) {
      passed = true;
      worker.interrupt();
    }
  }

  synchronized boolean hasPassed() {
    return passed;
  }

  @Override
  public synchronized void close() {
    open = false;
    if (passed) {
      Thread.interrupted();
    }
  }
}

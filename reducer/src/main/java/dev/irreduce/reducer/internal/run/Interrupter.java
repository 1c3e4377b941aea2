package dev.irreduce.reducer.internal.run;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Interrupts the thread that made it when it is fired, unless it has been closed by then. */
public final class Interrupter implements AutoCloseable {
  private final Thread worker = Thread.currentThread();
  private boolean open = true;
  private boolean fired;

  public synchronized void fire() {
    if (open && !fired) {
      fired = true;
      worker.interrupt();
    }
  }

  public void fireAfter(Duration time) {
    CompletableFuture.delayedExecutor(time.toNanos(), TimeUnit.NANOSECONDS).execute(this::fire);
  }

  public synchronized boolean hasFired() {
    return fired;
  }

  /** Clears the interrupt, if this caused one. */
  @Override
  public synchronized void close() {
    open = false;
    if (fired) {
      Thread.interrupted();
    }
  }
}

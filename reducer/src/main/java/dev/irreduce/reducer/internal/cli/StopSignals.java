package dev.irreduce.reducer.internal.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Turns Ctrl-C and SIGTERM into an interrupt, so that a run can end its test and clean up. */
final class StopSignals {
  private static final long CLEAN_UP_SECONDS = 10;

  private StopSignals() {}

  /** Does the work on this thread, which a signal interrupts, and returns its exit code. */
  static int interrupting(IntSupplier work) {
    Thread worker = Thread.currentThread();
    CountDownLatch finished = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(worker, finished)));
    try {
      return work.getAsInt();
    } finally {
      finished.countDown();
    }
  }

  private static void stop(Thread worker, CountDownLatch finished) {
    if (finished.getCount() > 0) {
      worker.interrupt();
      try {
        finished.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      Runtime.getRuntime().halt(ExitCodes.INTERRUPTED);
    }
  }
}

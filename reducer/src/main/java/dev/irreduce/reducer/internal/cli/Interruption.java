package dev.irreduce.reducer.internal.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Turns Ctrl-C and SIGTERM into an interrupt, so that the run ends its oracle and cleans up. */
final class Interruption {
  private static final long GRACE_SECONDS = 10;
  private static final CountDownLatch FINISHED = new CountDownLatch(1);

  private Interruption() {}

  static int run(IntSupplier work) {
    Thread worker = Thread.currentThread();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  if (FINISHED.getCount() > 0) {
                    worker.interrupt();
                    try {
                      FINISHED.await(GRACE_SECONDS, TimeUnit.SECONDS);
                    } catch (InterruptedException e) {
                      Thread.currentThread().interrupt();
                    }
                    Runtime.getRuntime().halt(ExitCodes.INTERRUPTED);
                  }
                }));
    return work.getAsInt();
  }

  static void exit(int status) {
    FINISHED.countDown();
    System.exit(status);
  }
}

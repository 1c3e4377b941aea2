package dev.irreduce.oracles.internal.oracle;

import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.sandbox.Submission;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Runs a few independent calls at once. */
final class ParallelRuns {
  private static final long CLOSING_SECONDS = 8;

  private ParallelRuns() {}

  /** The runs, in the order of the candidates. */
  static List<Execution> run(TestRunner runner, List<Submission> candidates)
      throws InterruptedException {
    ExecutorService threads = Executors.newFixedThreadPool(runner.sandbox().slots());
    try {
      List<Callable<Execution>> calls =
          candidates.stream().<Callable<Execution>>map(text -> () -> runner.run(text)).toList();
      List<Execution> runs = new ArrayList<>();
      for (Future<Execution> call : threads.invokeAll(calls)) {
        runs.add(call.get());
      }
      return runs;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
    } finally {
      threads.shutdownNow();
      threads.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
    }
  }
}

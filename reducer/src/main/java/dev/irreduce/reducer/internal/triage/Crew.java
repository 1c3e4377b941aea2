package dev.irreduce.reducer.internal.triage;

import static java.util.Objects.requireNonNull;

import dev.irreduce.reducer.internal.run.Job;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/** Does a piece of work for each of many items, as many at once as there are jobs. */
final class Crew {
  /** Past the time limit, reductions have this long to confirm their results. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  private final Job job;

  /** Gives nothing if there is no time for the item. */
  @FunctionalInterface
  interface Task<T, R> {
    Optional<R> on(T item, int position) throws IOException, InterruptedException;
  }

  Crew(Job job) {
    this.job = job;
  }

  /** The results in the order of the items, without those that time did not allow. */
  <T, R> Map<T, R> map(String activity, List<T> items, Task<T, R> task)
      throws IOException, InterruptedException {
    Map<Integer, R> results = new ConcurrentSkipListMap<>();
    AtomicInteger done = new AtomicInteger();
    ExecutorService threads = Executors.newFixedThreadPool(job.spec.capacity().jobs());
    try {
      List<Future<?>> work = new ArrayList<>();
      for (int i = 0; i < items.size(); i++) {
        int position = i;
        work.add(
            threads.submit(
                () -> {
                  job.notices.progress(activity, done.get(), items.size());
                  task.on(items.get(position), position)
                      .ifPresent(result -> results.put(position, result));
                  job.notices.progress(activity, done.incrementAndGet(), items.size());
                  return position;
                }));
      }
      for (Future<?> each : work) {
        long nanos = job.timeLeft().map(left -> left.plus(GRACE).toNanos()).orElse(Long.MAX_VALUE);
        each.get(nanos, TimeUnit.NANOSECONDS);
      }
    } catch (TimeoutException outOfTime) {
      // A reduction that is interrupted below still gives its best result.
    } catch (ExecutionException e) {
      rethrow(requireNonNull(e.getCause()));
    } finally {
      threads.shutdownNow();
      threads.awaitTermination(1, TimeUnit.MINUTES);
    }
    Map<T, R> byItem = new LinkedHashMap<>();
    results.forEach((position, result) -> byItem.put(items.get(position), result));
    return byItem;
  }

  private static void rethrow(Throwable cause) throws IOException, InterruptedException {
    if (cause instanceof IOException io) {
      throw io;
    } else if (cause instanceof RuntimeException thrown) {
      throw thrown;
    } else if (cause instanceof Error error) {
      throw error;
    }
    throw new InterruptedException();
  }
}

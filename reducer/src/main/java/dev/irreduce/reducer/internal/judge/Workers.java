package dev.irreduce.reducer.internal.judge;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.reducer.Ending;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Runs oracle calls, several at once if the pace allows. Only the search's thread may use it. */
public final class Workers implements AutoCloseable {
  private static final long CLOSING_SECONDS = 8;

  private final Oracle oracle;
  private final Optional<OptTool> screen;
  private final int jobs;
  private final long started = System.nanoTime();
  private final long limit;
  private final ExecutorService threads;
  private final Map<Query, Future<Outcome>> running = new LinkedHashMap<>();
  private final Semaphore finished = new Semaphore(0);

  public Workers(Oracle oracle, Optional<OptTool> screen, Budget pace) {
    this.oracle = oracle;
    this.screen = screen;
    jobs = pace.jobs();
    limit = pace.maxTime().map(Duration::toNanos).orElse(Long.MAX_VALUE);
    threads =
        Executors.newFixedThreadPool(
            jobs,
            work -> {
              Thread thread = new Thread(work, "oracle");
              thread.setDaemon(true);
              return thread;
            });
  }

  boolean isRunning(Query query) {
    return running.containsKey(query);
  }

  public boolean isFull() {
    return running.size() >= jobs;
  }

  /** Starts a call. If every job is busy, the latest call makes way. */
  void start(Query query, Item item) {
    if (isFull()) {
      Query latest = running.keySet().stream().reduce((first, last) -> last).orElseThrow();
      cancelUnless(other -> !other.equals(latest));
    }
    Submission candidate = item.claim().about(item.program().source().bytes());
    FutureTask<Outcome> task =
        new FutureTask<>(() -> call(query.method(), candidate)) {
          @Override
          protected void done() {
            finished.release();
          }
        };
    running.put(query, task);
    if (jobs == 1 && limit == Long.MAX_VALUE) {
      // With nothing to do meanwhile, a library user's oracle stays on the user's thread.
      task.run();
    } else {
      threads.execute(task);
    }
  }

  /** Ends the calls that are no longer needed. */
  public void cancelUnless(Predicate<Query> needed) {
    for (Query query : List.copyOf(running.keySet())) {
      if (!needed.test(query)) {
        requireNonNull(running.remove(query)).cancel(true);
      }
    }
  }

  public boolean hasAnswer(Query query) {
    Future<Outcome> call = running.get(query);
    return call != null && call.isDone();
  }

  /** Takes the answers that have come. */
  Map<Query, Outcome> collect() {
    finished.drainPermits();
    Map<Query, Outcome> answers = new LinkedHashMap<>();
    for (Query query : List.copyOf(running.keySet())) {
      if (hasAnswer(query)) {
        answers.put(query, result(requireNonNull(running.remove(query))));
      }
    }
    return answers;
  }

  /** Waits until a call ends. */
  void await() {
    await(Long.MAX_VALUE);
  }

  /** Waits for a while, with no call running. */
  void pause(Duration time) {
    cancelUnless(query -> false);
    finished.drainPermits();
    await(time.toNanos());
  }

  private void await(long nanos) {
    try {
      if (!finished.tryAcquire(Math.min(nanos, timeLeft()), TimeUnit.NANOSECONDS)) {
        checkTime();
      }
    } catch (InterruptedException e) {
      throw Stop.interrupted();
    }
  }

  void checkTime() {
    if (Thread.interrupted()) {
      throw Stop.interrupted();
    }
    if (timeLeft() <= 0) {
      throw new Stop(Ending.BUDGET_SPENT, "the time limit was reached");
    }
  }

  private long timeLeft() {
    return limit - (System.nanoTime() - started);
  }

  private Outcome call(Query.Method method, Submission candidate) throws InterruptedException {
    long start = System.nanoTime();
    Optional<Outcome> rejection =
        method == Query.Method.SCREEN
            ? screen.orElseThrow().reject(candidate.bytes())
            : Optional.empty();
    Outcome outcome =
        rejection.isPresent()
            ? rejection.orElseThrow()
            : method == Query.Method.CONFIRM ? oracle.confirm(candidate) : oracle.judge(candidate);
    return !outcome.time().isZero()
        ? outcome
        : new Outcome(
            outcome.verdict(),
            outcome.signature(),
            outcome.diagnostics(),
            outcome.exitStatus(),
            Duration.ofNanos(System.nanoTime() - start));
  }

  private static Outcome result(Future<Outcome> call) {
    try {
      return call.get();
    } catch (InterruptedException e) {
      throw Stop.interrupted();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException thrown ? thrown : Stop.interrupted();
    }
  }

  /** Ends every call, and waits for their processes to go. */
  @Override
  public void close() {
    threads.shutdownNow();
    try {
      threads.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

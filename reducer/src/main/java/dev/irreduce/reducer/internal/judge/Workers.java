package dev.irreduce.reducer.internal.judge;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.internal.oracle.RetryPolicy;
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

/** Runs oracle calls, several at once if the budget allows. Only the search's thread may use it. */
public final class Workers implements AutoCloseable {
  private static final long CLOSING_SECONDS = 8;

  private final Oracle oracle;
  private final Optional<OptTool> screen;
  private final int jobs;

  private final ExecutorService threads;
  private final Map<CacheKey, Future<Outcome>> running = new LinkedHashMap<>();
  private final Semaphore finished = new Semaphore(0);
  private long started = System.nanoTime();
  private long limit;

  public Workers(Oracle oracle, Optional<OptTool> screen, Budget budget) {
    this.oracle = oracle;
    this.screen = screen;
    jobs = budget.jobs();
    limit = budget.maxTime().map(Duration::toNanos).orElse(Long.MAX_VALUE);
    threads =
        Executors.newFixedThreadPool(
            jobs,
            work -> {
              Thread thread = new Thread(work, "oracle");
              thread.setDaemon(true);
              return thread;
            });
  }

  boolean isRunning(CacheKey key) {
    return running.containsKey(key);
  }

  public boolean isFull() {
    return running.size() >= jobs;
  }

  /** Starts a call. If every job is busy, the latest call makes way. */
  void start(CacheKey key, Candidate candidate) {
    if (isFull()) {
      CacheKey latest = running.keySet().stream().reduce((first, last) -> last).orElseThrow();
      cancelUnless(other -> !other.equals(latest));
    }
    Submission text = candidate.submission();
    List<RetryPolicy.Try> controls =
        candidate.controls().stream().map(control -> control.callFor(candidate)).toList();
    FutureTask<Outcome> task =
        new FutureTask<>(() -> call(key.method(), text, controls)) {
          @Override
          protected void done() {
            finished.release();
          }
        };
    running.put(key, task);
    if (jobs == 1 && limit == Long.MAX_VALUE) {
      // With nothing to do meanwhile, a library user's oracle stays on the user's thread.
      task.run();
    } else {
      threads.execute(task);
    }
  }

  /** Ends the calls that are no longer needed. */
  public void cancelUnless(Predicate<CacheKey> needed) {
    for (CacheKey key : List.copyOf(running.keySet())) {
      if (!needed.test(key)) {
        requireNonNull(running.remove(key)).cancel(true);
      }
    }
  }

  public boolean hasAnswer(CacheKey key) {
    Future<Outcome> call = running.get(key);
    return call != null && call.isDone();
  }

  /** Takes the answers that have come. */
  Map<CacheKey, Outcome> collect() {
    finished.drainPermits();
    Map<CacheKey, Outcome> answers = new LinkedHashMap<>();
    for (CacheKey key : List.copyOf(running.keySet())) {
      if (hasAnswer(key)) {
        answers.put(key, result(requireNonNull(running.remove(key))));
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
    cancelUnless(key -> false);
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

  /** If there is a time limit, replaces it by one that starts now. */
  void grant(Duration time) {
    started = System.nanoTime();
    limit = limit == Long.MAX_VALUE ? limit : time.toNanos();
  }

  private long timeLeft() {
    return limit - (System.nanoTime() - started);
  }

  private Outcome call(CacheKey.Method method, Submission candidate, List<RetryPolicy.Try> controls)
      throws InterruptedException {
    long start = System.nanoTime();
    Outcome outcome =
        switch (method) {
          case JUDGE -> oracle.judge(candidate);
          case CONFIRM -> oracle.confirm(candidate);
          case CONTROLS -> firstToFail(controls);
          case SCREEN -> {
            Outcome rejection = screen.orElseThrow().reject(candidate.bytes()).orElse(null);
            yield rejection != null ? rejection : oracle.judge(candidate);
          }
          case GUARDED -> {
            Outcome test = oracle.judge(candidate);
            Outcome control = test.holds() ? firstToFail(controls) : test;
            yield Control.passed(control) ? test : control;
          }
        };
    return !outcome.time().isZero()
        ? outcome
        : new Outcome(
            outcome.verdict(),
            outcome.signature(),
            outcome.diagnostics(),
            outcome.exitStatus(),
            Duration.ofNanos(System.nanoTime() - start));
  }

  /** The outcome of the first control that does not pass, or else of the last. */
  private static Outcome firstToFail(List<RetryPolicy.Try> controls) throws InterruptedException {
    Outcome outcome = controls.get(0).run();
    for (int i = 1; i < controls.size() && Control.passed(outcome); i++) {
      outcome = controls.get(i).run();
    }
    return outcome;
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

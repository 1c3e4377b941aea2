package dev.irreduce.oracles.internal.oracle;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.failure.Diagnostics;
import dev.irreduce.oracles.internal.failure.FailureSignature;
import dev.irreduce.oracles.internal.failure.SignatureReader;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs one test under the user's limits. It repeats a call in three cases, all unseen by the
 * journal: a crash whose stack was cut short, a call that outlasts {@link OracleSettings#patience},
 * and a launcher that did not start the test.
 *
 * @param sawShortStack set once a crash was repeated for its short stack; shared with the runners
 *     made from this one
 */
public record TestRunner(
    Sandbox sandbox,
    Sandbox.Call call,
    OracleSettings settings,
    boolean expectsStack,
    AtomicBoolean sawShortStack) {
  private static final int STACK_RETRIES = 4;
  private static final int LAUNCH_RETRIES = 2;
  private static final long LAUNCH_PAUSE_MILLIS = 200;
  private static final Duration LEAST_TIMEOUT = Duration.ofSeconds(5);
  private static final int TIMEOUT_FACTOR = 10;
  private static final Duration CLEANUP_TIMEOUT = Duration.ofMinutes(2);
  private static final long PATIENCE_SECONDS = 15;

  public static TestRunner of(Sandbox sandbox, TestCommand command, OracleSettings settings) {
    return new TestRunner(
        sandbox,
        Sandbox.Call.of(command, settings.timeout()).limited(settings.limits().memory()),
        settings,
        false,
        new AtomicBoolean());
  }

  public TestRunner with(Sandbox.Call other) {
    return new TestRunner(sandbox, other, settings, expectsStack, sawShortStack);
  }

  /** The same, with a timeout to suit how long the input took unless the user gave one. */
  TestRunner boundedBy(Duration first) {
    // More jobs than cores slow each other down, which must not pass for a hang.
    int crowding =
        sandbox.isRemote()
            ? 1
            : (sandbox.slots() - 1) / Runtime.getRuntime().availableProcessors() + 1;
    Duration scaled = first.multipliedBy((long) TIMEOUT_FACTOR * crowding);
    return call.timeout() != null
        ? this
        : with(call.within(scaled.compareTo(LEAST_TIMEOUT) > 0 ? scaled : LEAST_TIMEOUT));
  }

  /**
   * Runs the test. A crash with a short stack is run again: when two threads crash at once, the
   * second may end the process before the first has printed its stack.
   */
  public Execution run(Submission candidate) throws InterruptedException {
    Execution run = runPatiently(candidate);
    for (int again = 0;
        again < STACK_RETRIES
            && run.status() > 128
            && (expectsStack || run.stderr().contains("PLEASE submit"))
            && SignatureReader.of(run).filter(FailureSignature::isCutShort).isPresent();
        again++) {
      sawShortStack.set(true);
      // A memory fault may hang the tool instead, which tells less than the short stack did.
      Execution repeat = boundedBy(run.time()).runOnce(candidate);
      run = repeat.ending() == Execution.Ending.TIMED_OUT ? run : repeat;
    }
    return run;
  }

  /** A call that outlasts the patience may be slow or hang by chance, so it gets a longer try. */
  private Execution runPatiently(Submission candidate) throws InterruptedException {
    Duration patience = settings.patience();
    if (patience == null || call.timeout() != null) {
      return runOnce(candidate);
    }
    Execution run = with(call.within(patience)).runOnce(candidate);
    return run.ending() == Execution.Ending.TIMED_OUT
        ? with(call.within(patience.multipliedBy(TIMEOUT_FACTOR))).runOnce(candidate)
        : run;
  }

  /** Whether a run meets the rule that the user spelled out; empty if there is none. */
  public Optional<Boolean> meetsGivenRule(Execution run) {
    return FailureRule.explicit(settings).map(rule -> rule.holds(run));
  }

  /** The same, for a command that is known to print a stack when it crashes. */
  TestRunner expectingStack() {
    return new TestRunner(sandbox, call, settings, true, sawShortStack);
  }

  private Execution runOnce(Submission candidate) throws InterruptedException {
    CompletableFuture<Void> hint =
        call.timeout() != null
            ? new CompletableFuture<>()
            : CompletableFuture.runAsync(
                () ->
                    settings
                        .notes()
                        .accept(
                            "the test is still running on the input. If the failure is a hang, stop"
                                + " and add --timeout 10s, or longer than a good run takes"),
                CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS));
    Execution run;
    try {
      run = sandbox.test(call, candidate);
      for (int again = 0;
          again < LAUNCH_RETRIES
              && run.ending() == Execution.Ending.NOT_STARTED
              && sandbox.isRemote();
          again++) {
        Thread.sleep(LAUNCH_PAUSE_MILLIS);
        run = sandbox.test(call, candidate);
      }
    } finally {
      hint.cancel(false);
    }
    if (settings.limits().cleanup() != null
        && (run.ending() == Execution.Ending.TIMED_OUT
            || run.ending() == Execution.Ending.OUT_OF_MEMORY)) {
      Execution cleanup =
          sandbox.test(
              Sandbox.Call.of(
                      TestCommand.shell(settings.limits().cleanup(), false), CLEANUP_TIMEOUT)
                  .in(Sandbox.Place.CALLERS),
              candidate.withoutCommand());
      if (cleanup.status() != 0) {
        settings.notes().accept("--cleanup failed (" + cleanup.summary() + ")");
      }
    }
    return run;
  }

  Outcome outcome(Verdict verdict, String signature, Execution run) {
    return new Outcome(
        verdict,
        signature,
        Diagnostics.in(run.output(), sandbox.fileName()),
        run.ending() == Execution.Ending.EXITED
            ? OptionalInt.of(run.status())
            : OptionalInt.empty(),
        run.time());
  }
}

package dev.irreduce.oracles.internal.oracle;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Failure;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.failure.FailureSignature;
import dev.irreduce.oracles.internal.failure.PinnedFailure;
import dev.irreduce.oracles.internal.failure.SignatureReader;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * An oracle that runs the test and a reference command on each candidate, and looks for a
 * difference in what they print.
 */
public final class ReferenceOracle implements Calibrated {
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)\\b(nan|inf)\\b");

  private final TestRunner test;
  private final TestRunner reference;
  private final Tolerance tolerance;
  private final Execution wanted;
  private final Execution got;

  private ReferenceOracle(
      TestRunner test, TestRunner reference, Tolerance tolerance, Execution wanted, Execution got) {
    this.test = test.boundedBy(got.time());
    this.reference = reference.boundedBy(wanted.time());
    this.tolerance = tolerance;
    this.wanted = wanted;
    this.got = got;
  }

  /**
   * Runs the input both ways.
   *
   * @throws OracleException if either fails, the reference is unstable, or the two agree
   */
  public static ReferenceOracle calibrate(
      Sandbox sandbox,
      TestCommand command,
      TestCommand good,
      Tolerance tolerance,
      byte[] text,
      OracleSettings settings)
      throws OracleException, InterruptedException {
    Submission input = Submission.probe(text);
    TestRunner reference = placed(TestRunner.of(sandbox, good, settings), input);
    TestRunner test = placed(TestRunner.of(sandbox, command, settings), input);
    Execution wanted = reference.run(input);
    Execution got = test.run(input);
    for (Execution run : List.of(wanted, got)) {
      if (run.couldNotRun() || SignatureReader.of(run).isPresent()) {
        throw new OracleException(
            (run.equals(wanted) ? "the reference" : "the test")
                + " fails on the input, so there is no result to compare.\n"
                + run.transcript());
      }
    }
    ReferenceOracle oracle = new ReferenceOracle(test, reference, tolerance, wanted, got);
    Optional<String> drift = oracle.difference(reference.run(input), wanted);
    if (drift.isPresent()) {
      throw new OracleException(
          "the reference is unstable: a second run gave "
              + drift.orElseThrow()
              + ".\n"
              + wanted.transcript()
              + "\n"
              + "Fix its seeds and uninitialised memory, keep timings out of its stdout, or widen"
              + " --rtol and --atol.");
    }
    if (oracle.difference(got, wanted).isEmpty()) {
      throw new OracleException(
          "the test and the reference agree on the input.\n"
              + got.transcript()
              + "\n"
              + "Only stdout and the exit status are compared. Check both commands, or narrow"
              + " --rtol and --atol.");
    }
    return oracle;
  }

  private static TestRunner placed(TestRunner fresh, Submission input) throws InterruptedException {
    Execution run = fresh.run(input);
    return run.couldNotRun() || run.missesAFile()
        ? fresh.with(fresh.call().in(Sandbox.Place.CALLERS))
        : fresh;
  }

  private Optional<String> difference(Execution run, Execution other) {
    return run.status() != other.status()
        ? Optional.of(run.summary() + " instead of " + other.summary())
        : tolerance.difference(run.stdout(), other.stdout());
  }

  @Override
  public Outcome baseline() {
    return test.outcome(
        Verdict.SURVIVES, "wrong-result: " + difference(got, wanted).orElseThrow(), got);
  }

  @Override
  public Optional<Failure> failure() {
    FailureSignature seen =
        FailureSignature.of(Signal.WRONG_RESULT, "the output differs from the reference", "");
    return Optional.of(new PinnedFailure(seen.pin(), seen));
  }

  @Override
  public boolean tellsInvalidFromClean() {
    return true;
  }

  @Override
  public Rate rate() {
    return Rate.ONCE;
  }

  @Override
  public String rule() {
    return "wrong-result: any difference from the reference; the input gives "
        + difference(got, wanted).orElseThrow();
  }

  /**
   * Leaves out {@code relax}: once the meaning is undefined, the two outputs may differ and both be
   * right.
   */
  @Override
  public Set<Tag> tags() {
    return requireNonNullElse(
        test.settings().criteria().tags(), EnumSet.of(Tag.PRESERVE, Tag.REPLACE));
  }

  @Override
  public Outcome judge(Candidate given) throws InterruptedException {
    Submission candidate = Submission.of(given);
    Submission plain = candidate.withoutCommand();
    Execution good = reference.run(plain);
    if (failed(good, wanted)) {
      return reference.outcome(
          good.couldNotRun() ? Verdict.INCONCLUSIVE : Verdict.INVALID,
          "the reference fails: " + good.summary(),
          good);
    }
    if (NOT_FINITE.matcher(good.stdout()).find() && !NOT_FINITE.matcher(wanted.stdout()).find()) {
      return reference.outcome(Verdict.INVALID, "the reference is not finite", good);
    }
    Execution run = test.run(candidate);
    if (failed(run, got)) {
      Verdict verdict =
          run.couldNotRun()
              ? Verdict.INCONCLUSIVE
              : run.ending() == Execution.Ending.EXITED ? Verdict.CHANGES : Verdict.TIMEOUT;
      return test.outcome(
          verdict,
          SignatureReader.of(run).map(seen -> seen.pin().toString()).orElse(run.summary()),
          run);
    }
    Optional<String> difference = difference(run, good);
    if (difference.isEmpty()) {
      return test.outcome(Verdict.DISAPPEARS, "same output", run);
    }
    Execution again = reference.run(plain);
    if (again.couldNotRun()) {
      return reference.outcome(Verdict.INCONCLUSIVE, again.complaint(), again);
    }
    return difference(again, good).isPresent()
        ? test.outcome(Verdict.INVALID, "the reference is unstable", run)
        : test.outcome(Verdict.SURVIVES, "wrong-result: " + difference.orElseThrow(), run);
  }

  /**
   * Whether a run gave no result to compare. Another exit status counts as a result only if the
   * test and the reference already differed in status on the input.
   */
  private boolean failed(Execution run, Execution onInput) {
    return run.couldNotRun()
        || SignatureReader.of(run).isPresent()
        || (got.status() == wanted.status() && run.status() != onInput.status());
  }
}

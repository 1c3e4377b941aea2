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
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An oracle that compares what the test prints with what the interpreter says it must print. */
public final class PredictionOracle implements Calibrated {
  /** A word that is no part of a number. */
  private static final Pattern WORD = Pattern.compile("(?i)\\b(?!nan\\b|inf\\b)[a-z]+");

  /** Says what a program must print. Several threads may call it. */
  @FunctionalInterface
  public interface Predictor {
    /**
     * Interprets a program.
     *
     * @throws OracleException with the place and the reason, if no one output is the right one
     */
    Prediction predict(byte[] text) throws OracleException, InterruptedException;
  }

  /**
   * What a program must print.
   *
   * @param disagreement says where an output is outside the error bounds, if it is
   */
  public record Prediction(String text, Function<String, Optional<String>> disagreement) {}

  private final TestRunner test;
  private final Predictor predictor;
  private final Execution onInput;
  private final String difference;

  private PredictionOracle(
      TestRunner test, Predictor predictor, Execution onInput, String difference) {
    this.test = test.boundedBy(onInput.time());
    this.predictor = predictor;
    this.onInput = onInput;
    this.difference = difference;
  }

  /**
   * Interprets the input, and runs the test on it.
   *
   * @throws OracleException if either gives no result, or the two agree
   */
  public static PredictionOracle calibrate(
      Sandbox sandbox,
      TestCommand command,
      Predictor predictor,
      byte[] text,
      OracleSettings settings)
      throws OracleException, InterruptedException {
    Prediction wanted = predictor.predict(text);
    Submission input = Submission.probe(text);
    TestRunner test = TestRunner.of(sandbox, command, settings);
    Execution got = test.run(input);
    if (got.couldNotRun() || got.missesAFile()) {
      test = test.with(test.call().in(Sandbox.Place.CALLERS));
      got = test.run(input);
    }
    if (died(got)) {
      throw new OracleException(
          "the test fails on the input, so there is no result to compare.\n"
              + got.transcript()
              + "\nTo reduce that failure, leave out --interpret.");
    }
    Optional<String> stray = strayWord(got, wanted);
    if (stray.isPresent()) {
      throw new OracleException(
          "the test prints '"
              + stray.orElseThrow()
              + "', which the program does not.\n"
              + got.transcript()
              + "\nIts stdout must hold only the program's output, as 'reduce eval' shows it.");
    }
    Optional<String> difference = wanted.disagreement().apply(got.stdout());
    if (difference.isEmpty()) {
      throw new OracleException(
          "the test agrees with the interpreter on the input.\n"
              + got.transcript()
              + "\nAny difference is one that rounding can explain. Look for the fault in the"
              + " program or in what wrote it, or give --reference.");
    }
    return new PredictionOracle(test, predictor, got, difference.orElseThrow());
  }

  /** A pipeline can hide a tool's status, so a complaint with no output counts as well. */
  private static boolean died(Execution run) {
    return run.ending() != Execution.Ending.EXITED
        || run.status() != 0
        || SignatureReader.of(run).isPresent()
        || (run.stdout().isBlank() && !run.stderr().isBlank());
  }

  /** A test that prints text of its own would disagree on every program. */
  private static Optional<String> strayWord(Execution run, Prediction wanted) {
    Set<String> known =
        WORD.matcher(wanted.text()).results().map(MatchResult::group).collect(Collectors.toSet());
    return WORD.matcher(run.stdout())
        .results()
        .map(MatchResult::group)
        .filter(word -> !known.contains(word))
        .findFirst();
  }

  @Override
  public Outcome judge(Candidate candidate) throws InterruptedException {
    Prediction wanted;
    try {
      wanted = predictor.predict(candidate.bytes());
    } catch (OracleException undecided) {
      return Outcome.of(
          Verdict.INVALID, String.valueOf(undecided.getMessage()).lines().findFirst().orElse(""));
    }
    Execution run = test.run(Submission.of(candidate));
    if (died(run) || strayWord(run, wanted).isPresent()) {
      Verdict verdict =
          run.couldNotRun()
              ? Verdict.INCONCLUSIVE
              : run.ending() == Execution.Ending.EXITED ? Verdict.CHANGES : Verdict.TIMEOUT;
      return test.outcome(
          verdict,
          SignatureReader.of(run).map(seen -> seen.pin().toString()).orElse(run.summary()),
          run);
    }
    return wanted
        .disagreement()
        .apply(run.stdout())
        .map(found -> test.outcome(Verdict.SURVIVES, "wrong-result: " + found, run))
        .orElseGet(() -> test.outcome(Verdict.DISAPPEARS, "same output", run));
  }

  @Override
  public Outcome baseline() {
    return test.outcome(Verdict.SURVIVES, "wrong-result: " + difference, onInput);
  }

  @Override
  public Optional<Failure> failure() {
    FailureSignature seen =
        FailureSignature.of(Signal.WRONG_RESULT, "the output differs from the interpreter's", "");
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
    return "wrong-result: any output outside the interpreter's error bounds; the input gives "
        + difference;
  }

  @Override
  public Set<Tag> tags() {
    return requireNonNullElse(test.settings().criteria().tags(), Calibrated.super.tags());
  }
}

package dev.irreduce.oracles.internal.oracle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Failure;
import dev.irreduce.oracles.Oracle;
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
import dev.irreduce.oracles.internal.tool.OptTool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An oracle that runs a user's test on each candidate, and accepts only the input's own failure.
 */
public final class CommandOracle implements Calibrated {
  /** A hang is confirmed by waiting this many times as long, but at most ten minutes more. */
  private static final int CONFIRMATION_FACTOR = 10;

  private static final Duration LONGEST_EXTRA_WAIT = Duration.ofMinutes(10);

  private final TestRunner runner;
  private final FailureRule rule;
  private final Rate rate;
  private final boolean tellsInvalid;
  private final Execution first;
  private final ValidityCheck validity;
  private final @Nullable FixedReference reference;

  /** By a hash of the text. A call that runs ahead may confirm a text that is never the result. */
  private final Map<UUID, Printed> confirmed;

  private CommandOracle(
      TestRunner runner,
      Calibration.Sampled sampled,
      boolean tellsInvalid,
      ValidityCheck validity,
      @Nullable FixedReference reference) {
    FailureSignature.Pin pin = sampled.rule().pin();
    this.runner = pin != null && pin.frames().size() > 1 ? runner.expectingStack() : runner;
    this.rule = sampled.rule();
    this.rate = sampled.rate();
    this.tellsInvalid = tellsInvalid;
    this.first = sampled.hits().get(0);
    this.validity = validity;
    this.reference = reference;
    confirmed = new ConcurrentHashMap<>();
  }

  private CommandOracle(CommandOracle other, ValidityCheck validity) {
    runner = other.runner;
    rule = other.rule;
    rate = other.rate;
    tellsInvalid = other.tellsInvalid;
    first = other.first;
    reference = other.reference;
    confirmed = other.confirmed;
    this.validity = validity;
  }

  /**
   * Runs the test on the input and on some probes, to learn how it shows the failure.
   *
   * @throws OracleException if it does not show it, or shows another kind than was asked for
   */
  public static CommandOracle calibrate(
      Sandbox sandbox, TestCommand command, byte[] input, OracleSettings settings)
      throws OracleException, InterruptedException {
    Calibration calibration = new Calibration(input, settings);
    Calibration.Trial trial = calibration.findFailure(TestRunner.of(sandbox, command, settings));
    FailureSignature seen = SignatureReader.of(trial.first()).orElse(null);
    Signal asked = settings.criteria().signal();
    if (asked != null
        && (seen == null
            ? asked == Signal.HANG
            : !covers(asked, seen.signal())
                && !(asked == Signal.WRONG_RESULT && trial.first().status() == 0))) {
      throw new OracleException(
          "the input's failure is "
              + (seen == null ? "no hang" : seen.pin())
              + ", but --signal asks for "
              + asked.label()
              + ".\n"
              + trial.first().transcript());
    }
    Calibration.Sampled sampled = calibration.sample(trial);
    boolean wrongResult =
        asked == Signal.WRONG_RESULT
            || (asked == null
                && settings.launchesKernel()
                && (seen == null || seen.signal() == Signal.WRONG_RESULT));
    TestRunner runner = trial.runner();
    return new CommandOracle(
        runner,
        sampled,
        !wrongResult && trial.refusesOnlyNonsense(),
        settings.output() != null
            ? outputValidity(runner, input)
            : wrongResult || seen == null
                ? ValidityCheck.NONE
                : failureValidity(runner, sampled.rule(), seen, input),
        wrongResult ? FixedReference.study(runner, sampled) : null);
  }

  /** Whether a user who asks for one signal would accept another. */
  public static boolean covers(Signal asked, Signal seen) {
    return asked == seen
        || switch (asked) {
          case CRASH -> seen == Signal.ASSERTION || seen == Signal.COMPILE_FAILURE;
          case COMPILE_FAILURE -> seen != Signal.HANG && seen != Signal.WRONG_RESULT;
          case DIAGNOSTIC -> seen == Signal.COMPILE_FAILURE;
          case ASSERTION, HANG, WRONG_RESULT -> false;
        };
  }

  /**
   * Picks a check that the input passes. Diagnostics and hangs need one: an invalid text can print
   * the very error that a pass caused, and a text may hang the parser.
   */
  private static ValidityCheck failureValidity(
      TestRunner runner, FailureRule rule, FailureSignature seen, byte[] input)
      throws InterruptedException {
    OptTool verifier = runner.settings().verifier();
    Submission original = Submission.probe(input);
    List<ValidityCheck> choices = new ArrayList<>();
    if (verifier != null && (seen.signal() == Signal.DIAGNOSTIC || seen.signal() == Signal.HANG)) {
      choices.add(ValidityCheck.by(verifier, requireNonNull(runner.call().timeout())));
    }
    if (seen.signal() == Signal.DIAGNOSTIC || seen.signal() == Signal.HANG) {
      choices.add(ValidityCheck.byCanary(runner, rule));
    }
    for (ValidityCheck choice : choices) {
      if (choice.objection(original).isEmpty()) {
        return choice;
      }
    }
    return ValidityCheck.NONE;
  }

  /**
   * With {@code --while}, the opt tool must accept each candidate, as invalid text could have the
   * property too.
   */
  private static ValidityCheck outputValidity(TestRunner runner, byte[] input)
      throws InterruptedException {
    OptTool verifier = runner.settings().verifier();
    boolean isTheTest =
        verifier != null && verifier.name().equals(runner.call().command().program().toString());
    return verifier == null || isTheTest || verifier.reject(input).isPresent()
        ? ValidityCheck.NONE
        : candidate -> verifier.reject(candidate.bytes());
  }

  @Override
  public Outcome baseline() {
    return runner.outcome(Verdict.SURVIVES, rule.toString(), first);
  }

  @Override
  public Optional<Failure> failure() {
    return rule.contrast()
        .read(first)
        .map(seen -> new PinnedFailure(requireNonNullElse(rule.pin(), seen.pin()), seen));
  }

  @Override
  public boolean tellsInvalidFromClean() {
    return tellsInvalid;
  }

  /** Invalid text so often meets a {@code --while} that its check is never put off. */
  @Override
  public Optional<Oracle> validityCheck() {
    return validity.equals(ValidityCheck.NONE) || runner.settings().output() != null
        ? Optional.empty()
        : Optional.of(
            candidate ->
                validity
                    .objection(Submission.of(candidate))
                    .orElse(Outcome.of(Verdict.DISAPPEARS, "the text is valid")));
  }

  @Override
  public Calibrated assumingValid() {
    return validityCheck().isEmpty() ? this : new CommandOracle(this, ValidityCheck.NONE);
  }

  @Override
  public Rate rate() {
    return rate;
  }

  @Override
  public String rule() {
    boolean statusAlone = rule.pin() == null && rule.words().startsWith("exit ");
    return (statusAlone ? "the test ends with " : "")
        + rule
        + rule.contrast()
            .read(first)
            .filter(
                seen ->
                    seen.frames().isEmpty()
                        && seen.signal() != Signal.HANG
                        && !rule.toString().endsWith(seen.cause()))
            .map(seen -> "\nRoot cause: " + seen.cause())
            .orElse("")
        + (reference == null ? "" : "\nThis is a wrong result; " + reference);
  }

  @Override
  public Set<Tag> tags() {
    Set<Tag> chosen = runner.settings().criteria().tags();
    return chosen != null ? chosen : reference != null ? reference.tags() : Calibrated.super.tags();
  }

  @Override
  public Outcome judge(Candidate candidate) throws InterruptedException {
    Submission text = Submission.of(candidate);
    return judge(text, runner, runner.run(text));
  }

  @Override
  public Outcome confirm(Candidate candidate) throws InterruptedException {
    Duration timeout = requireNonNull(runner.call().timeout());
    Duration longer =
        Collections.min(
            List.of(timeout.multipliedBy(CONFIRMATION_FACTOR), timeout.plus(LONGEST_EXTRA_WAIT)));
    TestRunner patient = runner.with(runner.call().within(longer));
    Submission text = Submission.of(candidate);
    Execution run = patient.run(text);
    Outcome outcome = judge(text, patient, run);
    if (outcome.holds()) {
      confirmed.put(UUID.nameUUIDFromBytes(text.bytes()), Printed.of(causeIn(run), run));
    }
    return outcome;
  }

  @Override
  public Optional<Printed> confirmed(byte[] text) {
    return Optional.ofNullable(confirmed.get(UUID.nameUUIDFromBytes(text)));
  }

  /** Empty if the run has several errors, and the first is not the pinned one. */
  private String causeIn(Execution run) {
    FailureSignature.Pin pin = rule.pin();
    return rule.contrast()
        .read(run)
        .filter(
            seen ->
                pin != null
                    && seen.signal() != Signal.HANG
                    && seen.messages().get(0).equals(pin.message()))
        .map(
            seen ->
                seen.signal().label()
                    + ": "
                    + (seen.signal() == Signal.DIAGNOSTIC
                        ? seen.cause().replaceFirst(" \\(at .*\\)$", "")
                        : seen.cause()))
        .orElse("");
  }

  @Override
  public Optional<String> warning() {
    FailureSignature.Pin pin = rule.pin();
    // A test that exits with 0 on the failure has looked for it itself.
    if (first.status() == 0
        || reference != null
        || runner.settings().criteria().spellsOutRule()
        || (pin != null && !pin.isVague())) {
      return Optional.empty();
    }
    return Optional.of(
        "all that is known of the failure is '"
            + rule
            + "', so the result may fail for another reason. Let the compiler's messages and stack"
            + " reach the test's output, or add --match or --must-pass");
  }

  private Outcome judge(Submission candidate, TestRunner by, Execution run)
      throws InterruptedException {
    boolean holds = rule.holds(run);
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    // A script that negates its tool's status would report a deleted tool as the failure.
    if (run.couldNotRun() || (holds && run.missesAProgram() && !first.missesAProgram())) {
      return by.outcome(Verdict.INCONCLUSIVE, run.complaint(), run);
    }
    if (!holds) {
      return otherwise(run);
    }
    // Calibration saw the empty module pass. If it fails now, the test has broken, whatever the
    // tag.
    if (Arrays.equals(candidate.bytes(), Calibration.EMPTY.bytes())
        && !runner.settings().criteria().spellsOutRule()
        && runner.settings().output() == null) {
      return by.outcome(Verdict.SURVIVES, rule.toString(), run);
    }
    if (reference != null
        && runner.settings().criteria().tags() == null
        && !reference.convicts(candidate, run)) {
      return by.outcome(Verdict.DISAPPEARS, "fails, but the edit may have caused that", run);
    }
    Optional<Outcome> objection = validity.objection(candidate);
    return objection.orElseGet(() -> by.outcome(Verdict.SURVIVES, rule.toString(), run));
  }

  private Outcome otherwise(Execution run) {
    FailureSignature seen = rule.contrast().read(run).orElse(null);
    if (run.status() != 0
        && run.ending() == Execution.Ending.EXITED
        && rule.contrast().isRefusal(run)) {
      return runner.outcome(
          Verdict.INVALID, seen == null ? run.summary() : seen.pin().toString(), run);
    }
    if (seen == null || seen.signal() == Signal.HANG) {
      return runner.outcome(
          seen == null ? Verdict.DISAPPEARS : Verdict.TIMEOUT, run.summary(), run);
    }
    return runner.outcome(
        seen.atInput() ? Verdict.INVALID : Verdict.CHANGES, seen.pin().toString(), run);
  }
}

package dev.irreduce.oracles.internal.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.failure.Contrast;
import dev.irreduce.oracles.internal.failure.FailureSignature;
import dev.irreduce.oracles.internal.failure.SignatureReader;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.Submission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds out how a test shows the input's failure, by running it on the input and on two probes. */
public final class Calibration {
  public static final Submission EMPTY = Submission.probe("module {\n}\n".getBytes(UTF_8));
  public static final Submission NONSENSE = Submission.probe("this is not IR (\n".getBytes(UTF_8));

  private static final Duration RETRY_TIME = Duration.ofMinutes(2);
  private static final Duration WORTH_A_NOTE = Duration.ofMillis(100);

  /** How many more runs show which frames stay the same, when a stack varies. */
  private static final int STACK_SAMPLES = 6;

  private final Submission input;
  private final OracleSettings settings;

  /** Runs of the input that did not show the failure before one did. */
  private int misses;

  /**
   * What the test did on the input and the probes, in one kind of folder. The probes are not run if
   * the user gave the rule.
   */
  record Trial(
      TestRunner runner,
      Execution first,
      FailureRule rule,
      @Nullable Execution empty,
      @Nullable Execution nonsense,
      List<Execution> samples) {
    /** Whether exit status 0 means that a program was read and ran clean. */
    boolean refusesOnlyNonsense() {
      return first.status() != 0 && nonsense != null && nonsense.status() != 0;
    }

    boolean looksLike(@Nullable Execution probe) {
      return probe != null && rule.holds(probe);
    }

    boolean showsFailure() {
      boolean ranClean =
          first.status() == 0 && rule.pin() == null && empty != null && empty.status() == 0;
      return rule.holds(first) && !ranClean && !looksLike(empty) && !looksLike(nonsense);
    }
  }

  Calibration(byte[] input, OracleSettings settings) {
    this.input = Submission.probe(input);
    this.settings = settings;
  }

  /**
   * Tries a fresh folder, then symbolized stacks, then links to the user's files, then the user's
   * folder.
   */
  Trial findFailure(TestRunner fresh) throws OracleException, InterruptedException {
    Sandbox.Call symbolized = fresh.call().symbolized();
    List<Trial> trials = new ArrayList<>();
    for (Sandbox.Call call :
        List.of(
            fresh.call(),
            symbolized,
            symbolized.in(Sandbox.Place.MIRROR),
            symbolized.in(Sandbox.Place.CALLERS))) {
      Trial trial =
          trial(fresh.with(call), trials.isEmpty() ? null : trials.get(trials.size() - 1));
      if (trial.showsFailure() && !trial.first().missesAFile()) {
        return trials.isEmpty() ? trial : preferFresh(trials.get(0), trial);
      }
      trials.add(trial);
      if (settings.output() != null && trial.first().status() == 0) {
        throw new OracleException(
            "the input does not have "
                + settings.output().words()
                + ": "
                + FailureRule.objection(settings.output(), trial.first()).orElse(""));
      }
    }
    Trial likeliest =
        trials.stream()
            .filter(trial -> !trial.first().couldNotRun() && !trial.first().missesAFile())
            .findFirst()
            .orElse(trials.get(0));
    Trial inOwnFolder = trials.get(trials.size() - 1);
    if (likeliest.first().status() != 0 && inOwnFolder.first().status() == 0) {
      // The test failed only for want of the user's files, whatever words it had for that.
      likeliest = inOwnFolder;
    }
    if (!likeliest.first().couldNotRun() && likeliest.first().time().compareTo(WORTH_A_NOTE) > 0) {
      settings
          .notes()
          .accept(
              "the input has shown no failure yet; trying up to "
                  + RetryPolicy.FLAKY_SAMPLES
                  + " more times, in case it is flaky");
    }
    Duration spent = Duration.ZERO;
    for (int run = 0;
        run < RetryPolicy.FLAKY_SAMPLES
            && spent.compareTo(RETRY_TIME) < 0
            && !likeliest.first().couldNotRun();
        run++) {
      Trial again = trial(likeliest.runner(), likeliest);
      if (again.showsFailure()) {
        misses = run + 1;
        return again;
      }
      spent = spent.plus(again.first().time());
    }
    throw new OracleException(Advice.on(likeliest, settings));
  }

  /**
   * Checks that the fallback is really needed, since a flaky failure may have shown there by
   * chance.
   */
  private Trial preferFresh(Trial fresh, Trial found) throws OracleException, InterruptedException {
    boolean steady = true;
    for (int run = 0; run < RetryPolicy.WARY_SAMPLES && steady; run++) {
      steady = found.rule().holds(found.runner().run(input));
    }
    misses = steady ? 0 : 1;
    Sandbox.Place place = found.runner().call().place();
    if (steady) {
      settings
          .notes()
          .accept(
              switch (place) {
                case FRESH -> "the test needs symbolized stacks, which makes each crash slower";
                case MIRROR ->
                    "the test needs files from this folder, so each call gets links to them";
                case CALLERS ->
                    "the test works only in this folder, so it runs here"
                        + (found.runner().sandbox().slots() > 1
                            ? "; calls that run at once must not write the same files"
                            : "");
              });
    }
    return steady || fresh.first().couldNotRun() || fresh.first().missesAFile()
        ? found
        : retried(fresh, found);
  }

  private Trial retried(Trial fresh, Trial found) throws OracleException, InterruptedException {
    for (int run = 0; run < RetryPolicy.FLAKY_SAMPLES; run++) {
      Trial again = trial(fresh.runner(), fresh);
      if (again.showsFailure()) {
        return again;
      }
    }
    return found;
  }

  /** Runs the input, and the probes unless the input did just what it did in the earlier trial. */
  private Trial trial(TestRunner unbounded, @Nullable Trial earlier)
      throws OracleException, InterruptedException {
    Execution first = unbounded.run(input);
    if (first.ending() == Execution.Ending.TIMED_OUT && unbounded.call().timeout() == null) {
      throw new OracleException("the test did not end on the input, and no hang was expected");
    }
    TestRunner runner = unbounded.boundedBy(first.time());
    Optional<FailureRule> explicit = FailureRule.explicit(settings);
    if (explicit.isPresent() || first.couldNotRun()) {
      return new Trial(
          runner, first, explicit.orElse(FailureRule.like(first)), null, null, List.of());
    }
    if (earlier != null
        && earlier.empty() != null
        && earlier.rule().holds(first)
        && FailureRule.like(first).holds(earlier.first())
        && first.missesAFile() == earlier.first().missesAFile()) {
      return new Trial(
          runner, first, FailureRule.like(first), earlier.empty(), earlier.nonsense(), List.of());
    }
    // With jobs to spare, the samples that will most likely be wanted run beside the probes.
    List<Submission> texts = new ArrayList<>(List.of(EMPTY, NONSENSE));
    if (earlier == null && runner.sandbox().slots() >= texts.size() + samplesAfter(first)) {
      texts.addAll(Collections.nCopies(samplesAfter(first), input));
    }
    List<Execution> runs = ParallelRuns.run(runner, texts);
    return new Trial(
        runner,
        first,
        FailureRule.like(first),
        runs.get(0),
        runs.get(1),
        runs.subList(2, runs.size()));
  }

  /** The rule, cut down to what stays the same over several runs, and those runs. */
  record Sampled(FailureRule rule, List<Execution> hits, Rate rate) {}

  Sampled sample(Trial trial) throws InterruptedException {
    Execution first = trial.first();
    FailureRule rule = withReason(trial.rule(), first, trial);
    List<Execution> runs = new ArrayList<>(List.of(first));
    runs.addAll(trial.samples().isEmpty() ? rerun(trial, samplesAfter(first)) : trial.samples());
    if (stackMayVary(trial, rule, runs)) {
      runs.addAll(rerun(trial, STACK_SAMPLES));
      runs.removeAll(rule.straysAmong(runs));
    }
    if (!runs.contains(first)) {
      first = runs.stream().filter(rule::hasStack).findFirst().orElseThrow();
      rule = withReason(FailureRule.like(first), first, trial);
    }
    List<Execution> others = new ArrayList<>(runs);
    others.remove(first);
    for (Execution again : others) {
      rule = rule.narrowedBy(again);
    }
    if (runs.stream().anyMatch(rule::isCrashElsewhere)) {
      rule = rule.commonTo(runs);
    }
    List<Execution> hits = new ArrayList<>(List.of(first));
    others.stream().filter(rule::holds).forEach(hits::add);
    return new Sampled(rule, hits, new Rate(hits.size(), runs.size() + misses));
  }

  /** The rule, with the line that tells a run of the input from the trial's probes. */
  private FailureRule withReason(FailureRule rule, Execution run, Trial trial) {
    // What a test of results prints is meant to change with the program.
    boolean testsResults =
        settings.launchesKernel() || settings.criteria().signal() == Signal.WRONG_RESULT;
    if (trial.empty() == null
        || trial.nonsense() == null
        || testsResults
        || !trial.runner().sandbox().pinsReasons()) {
      return rule;
    }
    return rule.sharpenedBy(Contrast.of(run, trial.empty(), trial.nonsense()), run, input.bytes());
  }

  /**
   * Looks for signs of a memory fault, which may strike in places that the runs so far have missed:
   * stacks that differ even in one frame, or a stack that sometimes breaks off, as it does after a
   * jump through a freed pointer.
   */
  private static boolean stackMayVary(Trial trial, FailureRule rule, List<Execution> runs) {
    boolean sometimesBreaksOff =
        trial.runner().sawShortStack().get() && runs.stream().anyMatch(rule::hasStack);
    return runs.stream().anyMatch(rule::isCrashElsewhere)
        || (sometimesBreaksOff && isSilentCrash(trial.first()));
  }

  /** A crash with no message is often a memory fault, whose stack can repeat by chance. */
  private static int samplesAfter(Execution first) {
    return (isSilentCrash(first) ? RetryPolicy.WARY_SAMPLES : RetryPolicy.SAMPLES) - 1;
  }

  private static boolean isSilentCrash(Execution run) {
    return SignatureReader.of(run).filter(FailureSignature::isOnlyASignal).isPresent();
  }

  private List<Execution> rerun(Trial trial, int times) throws InterruptedException {
    return ParallelRuns.run(trial.runner(), Collections.nCopies(times, input));
  }
}

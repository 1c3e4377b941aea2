package dev.irreduce.reducer.internal.triton.replay;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.Rate;
import dev.irreduce.oracles.internal.oracle.RetryPolicy;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.edit.Evaluator;
import dev.irreduce.reducer.internal.edit.Observations;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.judge.Control;
import dev.irreduce.reducer.internal.spec.TestOracles;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import dev.irreduce.reducer.internal.triton.eval.KernelRun;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * Accepts a candidate on which the GPU contradicts the interpreter as it does on the input. Since
 * each candidate has its own right answer, it can judge every kind of edit.
 */
final class ReplayOracle implements Calibrated, Evaluator {
  /** With one launch, reductions of faults in ptxas drift to kernels that fail only at times. */
  private static final int LAUNCHES = 2;

  private static final int LAUNCHES_TO_CONFIRM = 5;
  private static final Duration PATIENCE_TO_CONFIRM = Duration.ofSeconds(10);

  private final Launcher launcher;
  private final Miscompile miscompile;
  private final Program input;
  private final KernelRun.Settings settings;

  /** Whether a candidate that writes no known value can be rejected without a launch. */
  private final boolean needsKnownValue;

  private final Outcome baseline;
  private int runs;

  /** Runs the input until it shows the failure. */
  ReplayOracle(Launcher launcher, Miscompile miscompile, Program input)
      throws OracleException, InterruptedException {
    this.launcher = launcher;
    this.miscompile = miscompile;
    this.input = input;
    Subject subject = Subject.of(input, miscompile.launch().fitTo(input));
    // An edit can make a loop endless, so a candidate gets not many more steps than the input took.
    Machine.Limits usual = Machine.Limits.DEFAULT;
    long steps = Math.min(usual.steps(), 4 * subject.expected().evaluation().steps() + 1_000_000);
    settings = KernelRun.Settings.DEFAULT.withLimits(new Machine.Limits(steps, usual.bytes()));
    needsKnownValue =
        (symptom() == Symptom.WRONG_RESULT || symptom() == Symptom.WRONG_TTGIR)
            && subject.writesKnownValue();
    baseline =
        RetryPolicy.untilItShows(
            RetryPolicy.FLAKY_SAMPLES,
            () -> {
              runs++;
              return judge(Submission.probe(input.source().bytes()));
            });
    if (!baseline.holds()) {
      throw new OracleException(
          "the replayed launch does not show the failure: " + baseline.signature());
    }
  }

  /** This oracle, and the cure as its control. */
  TestOracles withControl() {
    List<Control> controls = new ArrayList<>();
    miscompile
        .findings()
        .cure()
        .ifPresent(
            cure ->
                controls.add(
                    Control.of(
                        cure.condition(), text -> run(text, cure.options(), 1, Trial.PATIENCE))));
    return new TestOracles(this, controls, List.of(), this);
  }

  private Symptom symptom() {
    return miscompile.findings().symptom();
  }

  @Override
  public Outcome judge(Candidate candidate) throws InterruptedException {
    return run(candidate, Json.object(), LAUNCHES, Trial.PATIENCE);
  }

  @Override
  public Outcome confirm(Candidate candidate) throws InterruptedException {
    return run(candidate, Json.object(), LAUNCHES_TO_CONFIRM, PATIENCE_TO_CONFIRM);
  }

  /** The failure must show in each of the launches. */
  private Outcome run(Candidate candidate, ObjectNode changes, int launches, Duration patience)
      throws InterruptedException {
    long start = System.nanoTime();
    Outcome outcome =
        verdictOn(candidate, changes, symptom().isRepeated() ? launches : 1, patience);
    return new Outcome(
        outcome.verdict(),
        outcome.signature(),
        outcome.diagnostics(),
        OptionalInt.empty(),
        Duration.ofNanos(System.nanoTime() - start));
  }

  private Outcome verdictOn(Candidate text, ObjectNode changes, int launches, Duration patience)
      throws InterruptedException {
    Program kernel = Program.read(Source.of(input.source().name(), text.bytes()), input.facts());
    if (!kernel.problems(1).isEmpty()) {
      return Outcome.of(Verdict.INVALID, kernel.problems(1).get(0).message());
    }
    KernelLaunch launch = miscompile.launch().fitTo(kernel);
    Subject subject = new Subject(kernel, launch, KernelRun.of(kernel, launch, settings));
    if (!subject.expected().judges()) {
      return Outcome.of(Verdict.INVALID, "not launched: " + subject.obstacle().message());
    } else if (needsKnownValue && !subject.writesKnownValue()) {
      return Outcome.of(Verdict.DISAPPEARS, "not launched: it stores no known value");
    }
    Trial trial = subject.tryOn(launcher, changes, patience);
    for (int done = 1; done < launches && trial.shows(symptom()); done++) {
      trial = subject.tryOn(launcher, changes, patience);
    }
    if (trial.shows(symptom())) {
      return Outcome.of(
          Verdict.SURVIVES,
          symptom().words
              + trial.mismatch().stream()
                  .flatMap(wrong -> wrong.stores().stream())
                  .map(store -> mentionOf(store, kernel))
                  .collect(joining()));
    } else if (trial.symptom().isPresent()) {
      return Outcome.of(Verdict.CHANGES, trial.symptom().orElseThrow().words);
    }
    return switch (trial.end()) {
      case REFUSED -> Outcome.of(Verdict.INVALID, trial.detail());
      case BROKEN -> Outcome.of(Verdict.INCONCLUSIVE, trial.detail());
      case INTERPRETED -> Outcome.of(Verdict.DISAPPEARS, "its TTGIR agrees with its TTIR");
      default -> Outcome.of(Verdict.DISAPPEARS, "the GPU agrees with the interpreter");
    };
  }

  /** How a signature names a wrong store. A resumed run has only the signature to go by. */
  private static String mentionOf(Op store, Program kernel) {
    return " (line " + kernel.source().line(store.span().start()) + ")";
  }

  @Override
  public boolean wantsCut() {
    return input.ops().size() > MOST_OPS_WITHOUT_CUT;
  }

  @Override
  public Observations observe(Program best, Outcome outcome) throws InterruptedException {
    Observations.Recorder recorder = new Observations.Recorder();
    KernelRun run =
        KernelRun.of(best, miscompile.launch().fitTo(best), settings.withObserver(recorder));
    return run.judges()
        ? recorder.finish(
            best.ops().stream()
                .filter(op -> outcome.signature().contains(mentionOf(op, best)))
                .collect(Collectors.toSet()))
        : Observations.NONE;
  }

  @Override
  public Outcome baseline() {
    return baseline;
  }

  /** A first hit is taken for three, as the script and the diagnosis have each seen one too. */
  @Override
  public Rate rate() {
    return runs == 1 ? new Rate(RetryPolicy.SAMPLES, RetryPolicy.SAMPLES) : new Rate(1, runs);
  }

  @Override
  public String rule() {
    return miscompile.findings().describe();
  }
}

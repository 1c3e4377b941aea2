package dev.irreduce.reducer.internal.values;

import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.CalibratedWrapper;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Evaluation;
import dev.irreduce.reducer.internal.edit.Evaluator;
import dev.irreduce.reducer.internal.edit.Observations;
import dev.irreduce.reducer.internal.edit.Totality;
import dev.irreduce.reducer.internal.eval.Evaluated;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps undefined behaviour out of a run with {@code --reference}, where the two outputs could then
 * differ and both be right. A {@code relax} edit is allowed where the program is known to be
 * defined: the interpreter runs it to its end, or it has only ops that are always defined.
 */
public final class GuardedOracle implements Evaluator, CalibratedWrapper {
  private final Calibrated oracle;
  private final MainRunner runner;

  /** False if the user chose the tags. */
  private final boolean mayRelax;

  private GuardedOracle(Calibrated oracle, MainRunner runner, boolean mayRelax) {
    this.oracle = oracle;
    this.runner = runner;
    this.mayRelax = mayRelax;
  }

  /** There is no guard for an input that has undefined behaviour itself; a note then says so. */
  public static Optional<GuardedOracle> of(
      Calibrated oracle, MainRunner runner, OracleSettings settings) {
    if (runner.ofInput.status() == Evaluation.Status.UNDEFINED) {
      settings
          .notes()
          .accept(
              "the fault may be in the input, for which any output is right:\n"
                  + MainRunner.problems(runner.ofInput));
      return Optional.empty();
    }
    return Optional.of(new GuardedOracle(oracle, runner, settings.criteria().tags() == null));
  }

  private Optional<String> objection(Program program, Tag chainTag) throws InterruptedException {
    if (Totality.holdsFor(program, MainRunner.ENTRY)) {
      return Optional.empty();
    }
    if (!MainRunner.decides(runner.ofInput)) {
      // Trying the interpreter on each candidate would mostly cost time.
      return Optional.of("it may have undefined behaviour").filter(any -> chainTag == Tag.RELAX);
    }
    Evaluated run = runner.run(program);
    return run.status() == Evaluation.Status.UNDEFINED
            || (chainTag == Tag.RELAX && !MainRunner.decides(run))
        ? MainRunner.problems(run).lines().findFirst()
        : Optional.empty();
  }

  @Override
  public Outcome judge(Candidate candidate) throws InterruptedException {
    Optional<String> objection = objection(runner.read(candidate.bytes()), candidate.tag());
    return objection.isPresent()
        ? Outcome.of(Verdict.INVALID, objection.orElseThrow())
        : oracle.judge(candidate);
  }

  @Override
  public Set<Tag> tags() {
    return mayRelax && MainRunner.decides(runner.ofInput)
        ? EnumSet.of(Tag.PRESERVE, Tag.REPLACE, Tag.RELAX)
        : oracle.tags();
  }

  @Override
  public Calibrated inner() {
    return oracle;
  }

  @Override
  public boolean admits(Program candidate, Tag chainTag) throws InterruptedException {
    return objection(candidate, chainTag).isEmpty();
  }

  @Override
  public boolean unlocksRelax(Program best) {
    return mayRelax && Totality.holdsFor(best, MainRunner.ENTRY);
  }

  @Override
  public Observations observe(Program best, Outcome outcome) throws InterruptedException {
    return MainRunner.decides(runner.ofInput) ? runner.observe(best, outcome) : Observations.NONE;
  }
}

package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.Rate;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.internal.cut.Cut;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.judge.Budget;
import dev.irreduce.reducer.internal.judge.Calls;
import dev.irreduce.reducer.internal.judge.Candidate;
import dev.irreduce.reducer.internal.judge.Control;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.judge.Judge;
import dev.irreduce.reducer.internal.judge.Outages;
import dev.irreduce.reducer.internal.judge.Stop;
import dev.irreduce.reducer.internal.judge.StoreExpectations;
import dev.irreduce.reducer.internal.judge.Workers;
import dev.irreduce.reducer.internal.opt.OptHelper;
import dev.irreduce.reducer.internal.pass.Passes;
import dev.irreduce.reducer.internal.stage.Explanation;
import dev.irreduce.reducer.internal.stage.Requirements;
import dev.irreduce.reducer.internal.stage.SearchState;
import dev.irreduce.reducer.internal.stage.Stage;
import dev.irreduce.reducer.internal.stage.Warnings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One reduction, from its first candidate to the confirmation of its result. */
public final class Search {
  final Start start;
  final Oracle oracle;

  /** The oracle's own check that a text is valid, if it has one. It is run as a control is. */
  final List<Control> validity;

  final SearchOptions options;
  final Budget budget;
  final Stage plan;
  final Warnings warnings = new Warnings();
  private final Journal journal;
  private final Requirements requirements;
  private final StoreExpectations stores;

  /**
   * How a search ended.
   *
   * @param tag the weakest among the edits from the input to the program
   * @param command the test's words, if they are no longer those that it began with
   * @param rate how often the failure showed on programs that have it
   * @param reason for an ending other than a fixpoint, what happened
   * @param passesIf the conditions of the controls that were seen to pass on the program
   */
  public record Result(
      Program program,
      Tag tag,
      List<String> command,
      Rate rate,
      Ending ending,
      String reason,
      List<String> warnings,
      Explanation explanation,
      List<String> passesIf) {}

  /** Prepares a search of an input on which the oracle gave the baseline outcome. */
  public Search(
      Program input, Oracle oracle, Outcome baseline, Journal journal, SearchOptions options) {
    this(Start.at(input, baseline), oracle, journal, options, Budget.DEFAULT);
  }

  public Search(Start start, Oracle oracle, Journal journal, SearchOptions options, Budget budget) {
    this.start = start;
    this.oracle = oracle instanceof Calibrated calibrated ? calibrated.assumingValid() : oracle;
    validity =
        oracle instanceof Calibrated calibrated
            ? calibrated.validityCheck().map(Control::validity).stream().toList()
            : List.of();
    this.journal = journal;
    this.options = options;
    this.budget = budget;
    Program first = start.candidate().program();
    requirements =
        new Requirements(
            first, options.keep(), options.keepSignatures(), options.cause().careful());
    stores = new StoreExpectations(start.input(), first, start.candidate().expectation());
    plan = Plan.of(options, options.opt().map(tool -> new OptHelper(tool, start.outcome().time())));
  }

  /** The name and description of everything that {@link SearchOptions#enabled} can switch off. */
  public static Map<String, String> edits() {
    Map<String, String> edits = new LinkedHashMap<>();
    edits.put(Cut.NAME, "Keep only the ops around the failure, found by binary search");
    Passes.all().forEach(pass -> edits.put(pass.name(), pass.description()));
    edits.put(
        OptHelper.NAME,
        "Let the --opt tool reprint, inline, and run cse, canonicalize and symbol-dce");
    return edits;
  }

  /** Runs to the end, or until it must stop. See also {@link Journal#hasDiverged}. */
  public Result run() {
    try (Workers workers = new Workers(oracle, options.opt(), budget)) {
      Calls calls = new Calls(workers, journal, budget.maxCalls());
      Outages outages = new Outages(calls, workers, budget, start.candidate());
      while (true) {
        SearchRun run = new SearchRun(this, calls, workers, outages);
        try {
          if (run.reduce()) {
            journal.requireRetraced();
            return result(run, Ending.FIXPOINT, "", run.explanation(true), run.passesIf());
          }
          outages.recover();
        } catch (Stop stop) {
          return stopped(run, stop, calls);
        }
      }
    }
  }

  /** A spent budget ends well only if the result is confirmed. Otherwise the oracle has failed. */
  private Result stopped(SearchRun run, Stop stop, Calls calls) {
    Stop end = stop;
    if (stop.ending == Ending.BUDGET_SPENT) {
      try {
        if (run.confirmAfterBudget()) {
          return result(run, stop.ending, stop.reason(), run.explanation(false), run.passesIf());
        }
        calls.voidLatestRejections();
        end =
            new Stop(Ending.ORACLE_FAILED, "the best result stopped failing, and so did the input");
      } catch (Stop again) {
        end =
            again.ending != Ending.BUDGET_SPENT
                ? again
                : new Stop(
                    Ending.ORACLE_FAILED,
                    "it did not confirm the result in the time that was left");
      }
    }
    return result(run, end.ending, end.reason(), Explanation.NONE, List.of());
  }

  SearchState stateAt(Candidate best, List<Control> controls) {
    Program first = start.candidate().program();
    EditPolicy policy = new EditPolicy(first, oracle.tags(), options.keepSignatures());
    policy.evaluateWith(options.evaluator());
    policy.moveTo(best.program(), start.outcome());
    if (!options.enabled().test(Passes.DROP_ARGUMENTS)) {
      policy.keepArguments();
    }
    SearchState state = new SearchState(best, policy, requirements, stores, warnings, controls);
    state.markSuspects(start.outcome(), first);
    return state;
  }

  private Result result(
      SearchRun run, Ending ending, String reason, Explanation explanation, List<String> passesIf) {
    Judge judge = run.judge;
    if (judge.restarts() > 0) {
      warnings.add(
          "a rerun of the best result did not fail, so the search went back and tried each"
              + " candidate more often");
    }

    Candidate best = judge.best();
    return new Result(
        best.program(),
        best.chainTag(),
        best.command(),
        judge.rate(),
        ending,
        reason,
        warnings.all(),
        explanation,
        passesIf);
  }
}

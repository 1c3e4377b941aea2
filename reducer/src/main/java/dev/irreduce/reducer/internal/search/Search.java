package dev.irreduce.reducer.internal.search;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.Rate;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.internal.cut.Cut;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.judge.Answer;
import dev.irreduce.reducer.internal.judge.Budget;
import dev.irreduce.reducer.internal.judge.CacheKey;
import dev.irreduce.reducer.internal.judge.Calls;
import dev.irreduce.reducer.internal.judge.Candidate;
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
import java.util.Optional;

/** One reduction, from its first candidate to the confirmation of its result. */
public final class Search {
  private static final int MOST_RESTARTS = 6;

  private final Start start;
  private final Oracle oracle;
  private final Journal journal;
  private final SearchOptions options;
  private final Budget budget;
  private final Requirements requirements;
  private final StoreExpectations stores;
  private final Stage plan;
  private final Warnings warnings = new Warnings();

  /**
   * How a search ended.
   *
   * @param tag the weakest among the edits from the input to the program
   * @param command the test's words, if they are no longer those that it began with
   * @param rate how often the failure showed on programs that have it
   * @param reason for an ending other than a fixpoint, what happened
   */
  public record Result(
      Program program,
      Tag tag,
      List<String> command,
      Rate rate,
      Ending ending,
      String reason,
      List<String> warnings,
      Explanation explanation) {}

  /** Prepares a search of an input on which the oracle gave the baseline outcome. */
  public Search(
      Program input, Oracle oracle, Outcome baseline, Journal journal, SearchOptions options) {
    this(Start.at(input, baseline), oracle, journal, options, Budget.DEFAULT);
  }

  public Search(Start start, Oracle oracle, Journal journal, SearchOptions options, Budget budget) {
    this.start = start;
    this.oracle = oracle;
    this.journal = journal;
    this.options = options;
    this.budget = budget;
    Program first = start.candidate().program();
    requirements = new Requirements(first, options.keep(), options.keepSignatures());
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
    Rate rate = oracle instanceof Calibrated calibrated ? calibrated.rate() : Rate.ONCE;
    try (Workers workers = new Workers(oracle, options.opt(), budget)) {
      Calls calls = new Calls(workers, journal, budget.maxCalls());
      Outages outages = new Outages(calls, workers, budget, start.candidate());
      while (true) {
        Judge judge = new Judge(start.candidate(), rate, calls, outages, options.leastRate());
        try {
          Optional<Explanation> end =
              reduce(judge, new Lookahead(judge, calls, workers, budget.jobs()));
          if (end.isPresent()) {
            return result(judge, Ending.FIXPOINT, "", end.orElseThrow());
          }
          // The journal retraces the search up to the last answer that can be trusted.
          outages.recover();
        } catch (Stop stop) {
          return result(judge, stop.ending, String.valueOf(stop.getMessage()), Explanation.NONE);
        }
      }
    }
  }

  /** Runs the stages until their result is confirmed. Returns empty if the oracle has an outage. */
  private Optional<Explanation> reduce(Judge judge, Lookahead lookahead) {
    judge.measureRate();
    for (int restarts = 0; ; restarts++) {
      SearchState state = stateAt(judge.best());
      Judge.Recheck found =
          restarts < MOST_RESTARTS ? runStages(state, judge, lookahead) : Judge.Recheck.CONFIRMED;
      lookahead.forget();
      found = found == Judge.Recheck.CONFIRMED ? judge.recheck(CacheKey.Method.CONFIRM) : found;
      if (found == Judge.Recheck.OUTAGE) {
        return Optional.empty();
      }
      if (found == Judge.Recheck.CONFIRMED) {
        journal.requireRetraced();
        if (restarts >= MOST_RESTARTS) {
          throw new Stop(Ending.BUDGET_SPENT, "the search had to go back " + restarts + " times");
        }
        return Optional.of(state.explanation());
      }
      warnings.add(
          "a rerun of the best result did not fail, so the search went back and tried each"
              + " candidate more often");
    }
  }

  /** The one loop: a stage proposes, the judge asks and records, and the stage hears the answer. */
  private Judge.Recheck runStages(SearchState state, Judge judge, Lookahead lookahead) {
    Stage.Move move = plan.next(state).orElse(null);
    while (move != null) {
      Answer answer = state.refusal(move.proposal()).orElse(null);
      if (answer == null) {
        Candidate candidate = state.candidateFor(requireNonNull(move.proposal()));
        lookahead.asking(state, move, candidate);
        answer = judge.ask(candidate, lookahead::fillIdleJobs);
        lookahead.heard(answer);
        state.hear(candidate, answer);
      }
      Judge.Recheck found = judge.recheckIfDue();
      if (found != Judge.Recheck.CONFIRMED) {
        return found;
      }
      move = move.then().apply(answer, state).next(state).orElse(null);
    }
    return Judge.Recheck.CONFIRMED;
  }

  private SearchState stateAt(Candidate best) {
    Program first = start.candidate().program();
    EditPolicy policy = new EditPolicy(first, oracle.tags(), options.keepSignatures());
    if (!options.enabled().test(Passes.DROP_ARGUMENTS)) {
      policy.keepArguments();
    }
    SearchState state = new SearchState(best, policy, requirements, stores, warnings);
    state.markSuspects(start.outcome(), first);
    return state;
  }

  private Result result(Judge judge, Ending ending, String reason, Explanation explanation) {
    Candidate best = judge.best();
    return new Result(
        best.program(),
        best.chainTag(),
        best.command(),
        judge.rate(),
        ending,
        reason,
        warnings.all(),
        explanation);
  }
}

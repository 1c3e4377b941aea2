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
import dev.irreduce.reducer.internal.judge.Item;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.judge.Outages;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.judge.Query;
import dev.irreduce.reducer.internal.judge.Reliability;
import dev.irreduce.reducer.internal.judge.Stop;
import dev.irreduce.reducer.internal.judge.StoreExpectations;
import dev.irreduce.reducer.internal.judge.Workers;
import dev.irreduce.reducer.internal.pass.Passes;
import dev.irreduce.reducer.internal.plan.OptHelper;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One reduction, from the opening to the confirmation of its result. */
public final class Search {
  private static final int MOST_RESTARTS = 6;

  private final Start start;
  private final Oracle oracle;
  private final Journal journal;
  private final SearchOptions options;
  private final Budget pace;
  private final Requirements requirements;
  private final StoreExpectations expectations;
  private final Optional<OptHelper> helper;
  private final Warnings warnings = new Warnings();

  /**
   * How a search ended.
   *
   * @param tag the weakest in the chain from the input to the program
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

  public Search(Start start, Oracle oracle, Journal journal, SearchOptions options, Budget pace) {
    this.start = start;
    this.oracle = oracle;
    this.journal = journal;
    this.options = options;
    this.pace = pace;
    requirements = new Requirements(start.program(), options);
    expectations = new StoreExpectations(start.input(), start.program(), start.claim());
    helper = options.opt().map(tool -> new OptHelper(tool, start.outcome().time()));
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

  /**
   * Runs the search to its end, or until it must stop.
   *
   * @throws Journal.Diverged if the journal is of another search
   */
  public Result run() {
    Item first =
        Item.of(
            new Proposal(start.program(), "input", List.of(), start.claim().tag()),
            start.claim(),
            Query.Method.JUDGE);
    try (Workers workers = new Workers(oracle, options.opt(), pace)) {
      Calls calls = new Calls(workers, journal, pace.maxCalls());
      Outages outages = new Outages(calls, workers, pace, first);
      while (true) {
        Reliability reliability =
            new Reliability(
                oracle instanceof Calibrated calibrated ? calibrated.rate() : Rate.ONCE);
        Lookahead lookahead = new Lookahead(calls, workers, reliability, pace.jobs());
        Judge judge = new Judge(first, calls, outages, reliability, lookahead, options.leastRate());
        try {
          try {
            return result(judge, Ending.FIXPOINT, "", reduce(judge));
          } catch (Outages.Silence silence) {
            outages.recover();
          }
        } catch (Stop stop) {
          return result(judge, stop.ending, String.valueOf(stop.getMessage()), Explanation.NONE);
        }
      }
    }
  }

  private Explanation reduce(Judge judge) {
    judge.measure();
    for (int restarts = 0; ; restarts++) {
      try {
        Plan plan = Plan.of(positionAt(judge.best()), options, helper);
        if (restarts < MOST_RESTARTS) {
          judge.run(plan);
        }
        judge.recheck(Query.Method.CONFIRM);
        journal.requireRetraced();
        return plan.explanation();
      } catch (Restart restart) {
        warnings.add(
            "a rerun of the best result did not fail, so the search went back and tried each"
                + " candidate more often");
      }
    }
  }

  private SearchState positionAt(Item best) {
    EditPolicy knowledge = new EditPolicy(start.program(), oracle.tags(), options.keepSignatures());
    if (!options.enabled().test(Passes.DROP_ARGUMENTS)) {
      knowledge.keepArguments();
    }
    SearchState position = new SearchState(best, knowledge, requirements, expectations, warnings);
    position.suspect(start.outcome(), start.program());
    return position;
  }

  private Result result(Judge judge, Ending ending, String reason, Explanation explanation) {
    return new Result(
        judge.best().program(),
        judge.best().claim().tag(),
        judge.best().claim().command(),
        judge.rate(),
        ending,
        reason,
        warnings.all(),
        explanation);
  }
}

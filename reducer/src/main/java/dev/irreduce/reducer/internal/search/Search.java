package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Rate;
import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.reducer.internal.pass.Pass;
import dev.irreduce.reducer.internal.pass.Passes;
import dev.irreduce.reducer.internal.repair.Knowledge;
import dev.irreduce.reducer.internal.repair.Subject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One reduction, from the opening to the final tidying. */
public final class Search {
  /** A cut that leaves more ops than this is repeated with guessed types. */
  private static final int STILL_LARGE = 60;

  private static final int MOST_RESTARTS = 6;

  private final SearchOptions options;
  private final Outcome baseline;
  private final Judge judge;
  private final Program input;
  private final Set<Tag> tags;
  private final Warnings warnings = new Warnings();

  /** Why a search ended. */
  public enum Ending {
    FIXPOINT,
    BUDGET_SPENT,
    ORACLE_FAILED,
    INTERRUPTED
  }

  /**
   * How a search ended.
   *
   * @param tag the weakest in the chain from the input to the program
   * @param rate how often the failure showed on programs that have it
   * @param reason for an ending other than a fixpoint, what happened
   */
  public record Result(
      Program program, Tag tag, Rate rate, Ending ending, String reason, List<String> warnings) {}

  /** Prepares a search of an input on which the oracle gave the baseline outcome. */
  public Search(
      Program input, Oracle oracle, Outcome baseline, Journal journal, SearchOptions options) {
    this.options = options;
    this.baseline = baseline;
    judge = new Judge(input, oracle, journal, options);
    this.input = input;
    tags = oracle.tags();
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

  public Result run() {
    Ending ending = Ending.FIXPOINT;
    String reason = "";
    try {
      judge.measure();
      for (int restarts = 0; !finishes(restarts < MOST_RESTARTS); restarts++) {
        warnings.add(
            "a rerun of the best result did not fail, so the search went back and tried each"
                + " candidate more often");
      }
    } catch (Stop stop) {
      ending = stop.ending;
      reason = String.valueOf(stop.getMessage());
    }
    return new Result(judge.best(), judge.bestTag(), judge.rate(), ending, reason, warnings.all());
  }

  /** Returns false if the search must start again from the best program. */
  private boolean finishes(boolean searching) {
    try {
      if (searching) {
        reduce();
      }
      judge.recheck(Oracle::confirm);
      return true;
    } catch (Restart restart) {
      return false;
    }
  }

  private void reduce() {
    Knowledge knowledge = new Knowledge(input, tags, options.keepSignatures());
    if (!options.enabled().test(Passes.DROP_ARGUMENTS)) {
      knowledge.keepArguments();
    }
    Simplifier simplifier = new Simplifier(judge, knowledge, warnings);
    Places.opOf(baseline, input)
        .filter(op -> op.symbol().isEmpty() && !op.has(Trait.MODULE))
        .ifPresent(knowledge::markSuspect);
    judge.best().ops().stream()
        .filter(judge.requirements()::isKept)
        .forEach(op -> knowledge.markNeeded(op.origin()));
    simplifier.tryTogether(enabled(Passes.OPENING));

    Optional<OptHelper> helper = options.opt().map(tool -> new OptHelper(tool, judge, warnings));
    helper.ifPresent(opt -> opt.study(knowledge, baseline.time()));
    Optional<OptHelper> rewriter = helper.filter(opt -> options.enabled().test(OptHelper.NAME));
    if (options.enabled().test(Cut.NAME)) {
      new Cut(judge, knowledge, warnings, false).run();
      if (judge.best().ops().size() > STILL_LARGE && hasGuessedTypes(knowledge)) {
        new Cut(judge, knowledge, warnings, true).run();
      }
    }
    rewriter.ifPresent(OptHelper::reprint);

    List<Pass> passes =
        enabled(Stream.concat(Passes.OPENING.stream(), Passes.MAIN.stream()).toList());
    simplifier.exhaust(passes);
    rewriter.ifPresent(OptHelper::cleanUp);
    simplifier.reachFixpoint(passes);
    simplifier.exhaust(enabled(List.of(Passes.TIDY)));
  }

  private boolean hasGuessedTypes(Knowledge knowledge) {
    Types types = new Subject(judge.best(), knowledge).types();
    return judge.best().values().stream()
        .anyMatch(
            value ->
                value.producer() != null
                    && types.of(value) != null
                    && types.certain(value) == null);
  }

  private List<Pass> enabled(List<Pass> passes) {
    return passes.stream().filter(pass -> options.enabled().test(pass.name())).toList();
  }
}

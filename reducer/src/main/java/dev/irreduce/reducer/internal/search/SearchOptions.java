package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.reducer.internal.cut.Cut;
import dev.irreduce.reducer.internal.edit.Evaluator;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.opt.PipelineTool;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What the user asks of a search.
 *
 * @param enabled which edits may run, by name
 * @param keep patterns for ops that must stay
 * @param keepSignatures whether public functions keep their arguments and results
 * @param opt a tool for exact types and for its own clean-ups
 * @param pipeline the opt command, if its passes are to be reduced too
 * @param leastRate how often a flaky failure must still show, as a share of how often it did
 * @param morePasses tried before those that are built in
 */
public record SearchOptions(
    Predicate<String> enabled,
    List<Pattern> keep,
    boolean keepSignatures,
    Optional<OptTool> opt,
    Optional<PipelineTool> pipeline,
    double leastRate,
    List<Pass> morePasses,
    CauseChecks cause,
    Evaluator evaluator) {
  public static final double DEFAULT_LEAST_RATE = 0.33;
  public static final SearchOptions DEFAULT =
      new SearchOptions(
          name -> true,
          List.of(),
          false,
          Optional.empty(),
          Optional.empty(),
          DEFAULT_LEAST_RATE,
          List.of(),
          CauseChecks.NONE);

  public SearchOptions {
    enabled = evaluator.wantsCut() ? enabled : enabled.and(name -> !name.equals(Cut.NAME));
  }

  /** For a test whose programs are not interpreted. */
  public SearchOptions(
      Predicate<String> enabled,
      List<Pattern> keep,
      boolean keepSignatures,
      Optional<OptTool> opt,
      Optional<PipelineTool> pipeline,
      double leastRate,
      List<Pass> morePasses,
      CauseChecks cause) {
    this(
        enabled, keep, keepSignatures, opt, pipeline, leastRate, morePasses, cause, Evaluator.NONE);
  }
}

package dev.irreduce.reducer.internal.search;

import static java.util.Objects.requireNonNull;

import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Applies the passes until no single edit survives.
 *
 * <p>Promising edits come first, in the order of the passes, going back to the first pass whenever
 * one is done. Doubtful edits wait for those, and old failures wait for all: each of them costs a
 * call again whenever the program shrinks, so the later they start, the fewer times they run.
 */
final class Simplifier implements Stage {
  /**
   * A pass that has had this many edits fail in a row waits until the others have nothing to try.
   */
  private static final int DEMOTION_STREAK = 5;

  private static final double RISK_OF_AN_OLD_FAILURE = 0.95;

  private final SearchState position;
  private final BatchPlanner odds;
  private final ProposedEdits edits;
  private final List<Pass> passes;
  private final boolean retries;

  /** The latest trial, which says where to go on; null to start from the first pass. */
  private @Nullable Trial last;

  /** The old failures that the present round has still to try. */
  private List<Trial> stale = List.of();

  private enum Tier {
    PROMISING,
    DEMOTED,
    DOUBTFUL,
    /** These go without the sweep, because the failure may lie in code that they leave dead. */
    STALE
  }

  private record Trial(Pass pass, Tier tier, List<BatchPlanner.Bet> batch) {}

  private Simplifier(
      SearchState position, ProposedEdits edits, List<Pass> passes, boolean retries) {
    this.position = position;
    this.edits = edits;
    this.passes = passes;
    this.retries = retries;
    odds = position.odds;
  }

  /** Runs until every edit has been tried once. */
  static Stage once(SearchState position, List<Pass> passes) {
    return new Simplifier(position, new ProposedEdits(position), passes, false);
  }

  /** Runs until no edit survives on the final program. */
  static Stage toFixpoint(SearchState position, List<Pass> passes) {
    return new Simplifier(position, new ProposedEdits(position), passes, true);
  }

  @Override
  public Stage fork(SearchState other) {
    Simplifier fork = new Simplifier(other, edits.fork(other), passes, retries);
    fork.last = last;
    fork.stale = stale;
    return fork;
  }

  @Override
  public Optional<Move> next() {
    for (Trial trial = choose(); trial != null; trial = choose()) {
      last = trial;
      Optional<Proposal> proposal =
          edits.apply(
              trial.pass().name(),
              trial.batch().stream().map(BatchPlanner.Bet::edit).toList(),
              trial.tier() != Tier.STALE);
      if (proposal.isPresent()) {
        return Optional.of(new Move(proposal.orElseThrow(), BatchPlanner.chance(trial.batch())));
      }
      hear(Answer.UNFIT);
    }
    return Optional.empty();
  }

  private @Nullable Trial choose() {
    if (last == null || last.tier() != Tier.STALE) {
      Trial trial = last == null ? null : untried(last.pass(), last.tier());
      for (Tier tier : List.of(Tier.PROMISING, Tier.DEMOTED, Tier.DOUBTFUL)) {
        for (int i = 0; trial == null && i < passes.size(); i++) {
          trial = untried(passes.get(i), tier);
        }
      }
      if (trial != null || !retries) {
        return trial;
      }
      stale = oldFailures();
    }
    Trial trial = stale.isEmpty() ? null : stale.get(0);
    stale = stale.subList(Math.min(1, stale.size()), stale.size());
    return trial;
  }

  private @Nullable Trial untried(Pass pass, Tier tier) {
    int streak = odds.streak(pass);
    if (streak >= pass.patience(edits.subject())
        || (tier == Tier.PROMISING && streak >= DEMOTION_STREAK)) {
      return null;
    }
    List<BatchPlanner.Bet> batch =
        odds.nextBatch(
            pass,
            edits.of(pass).stream()
                .filter(edit -> tier == Tier.DOUBTFUL || !edit.isDoubtful())
                .toList());
    return batch.isEmpty() ? null : new Trial(pass, tier, batch);
  }

  /** Oldest first, so that a gain does not send the round back to its start. */
  private List<Trial> oldFailures() {
    ToIntFunction<Trial> generation =
        trial -> odds.failedIn(trial.pass(), trial.batch().get(0).edit()).orElse(-1);
    return passes.stream()
        .filter(Pass::isRetried)
        .flatMap(
            pass ->
                edits.of(pass).stream()
                    .map(edit -> new BatchPlanner.Bet(edit, RISK_OF_AN_OLD_FAILURE))
                    .map(bet -> new Trial(pass, Tier.STALE, List.of(bet))))
        .filter(trial -> generation.applyAsInt(trial) < position.generation())
        .sorted(Comparator.comparingInt(generation))
        .toList();
  }

  @Override
  public void hear(Answer answer) {
    Trial trial = requireNonNull(last);
    if (answer.accepted()) {
      odds.succeeded(trial.pass());
      last = trial.tier() == Tier.PROMISING ? trial : null;
      stale = List.of();
    } else if (trial.batch().size() > 1) {
      odds.failedTogether(trial.pass(), trial.batch());
    } else {
      failedAlone(trial, trial.batch().get(0).edit(), answer);
    }
  }

  private void failedAlone(Trial trial, Edit edit, Answer answer) {
    // A failure with the sweep counts as old already. If nothing was swept, its retry is cached.
    odds.failedAlone(
        trial.pass(),
        edit,
        position.generation() - (trial.tier() == Tier.STALE ? 0 : 1),
        answer.cost());
    if (answer.cost() && edit.removes() >= 0) {
      position.knowledge.markNeeded(edit.removes());
      edits.refresh();
    }
    Attempt attempt = answer.attempt();
    if (attempt != null && Probing.takesAnOpAway(edit)) {
      position.refutations.merge(edit.target(), attempt, Probing::clearer);
    }
  }
}

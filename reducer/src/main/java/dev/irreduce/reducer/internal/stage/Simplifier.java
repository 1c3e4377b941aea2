package dev.irreduce.reducer.internal.stage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.judge.Answer;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The stage that tries the passes' edits, in batches.
 *
 * <p>Edits are tried tier by tier, and within a tier in the order of the passes. When a pass has no
 * more edits, the first pass is asked again. Edits that have failed come last: each costs another
 * call whenever the program shrinks, so the later they start, the fewer times they run.
 *
 * @param retries whether edits that failed on a larger program are tried again
 * @param last the latest batch, which says where to go on; null to start from the first pass
 * @param retriesLeft the failed edits that the present round has still to try again
 */
public record Simplifier(
    List<Pass> passes, boolean retries, @Nullable Batch last, List<Batch> retriesLeft)
    implements Stage {
  /**
   * A pass that has had this many edits fail in a row waits until the others have nothing to try.
   */
  private static final int DEMOTION_STREAK = 5;

  private static final double RISK_OF_A_RETRY = 0.95;

  private enum Tier {
    PROMISING,
    /** Of a pass whose latest edits have all failed. */
    DEMOTED,
    /** Unlikely to work, by their pass's own account. */
    DOUBTFUL,
    /** Failed before. These leave dead code in place, because the failure may need it. */
    RETRY
  }

  private record Batch(Pass pass, Tier tier, List<BatchPlanner.Bet> bets) {
    List<Edit> edits() {
      return bets.stream().map(BatchPlanner.Bet::edit).toList();
    }
  }

  /** Runs until every edit has been tried once. */
  public static Stage once(List<Pass> passes) {
    return start(passes, false);
  }

  /** Also tries failed edits again after each gain, for the passes that are worth it. */
  public static Stage withRetries(List<Pass> passes) {
    return start(passes, true);
  }

  private static Stage start(List<Pass> passes, boolean retries) {
    return state -> {
      state.edits = new ProposedEdits(state);
      return new Simplifier(passes, retries, null, List.of()).next(state);
    };
  }

  /** Makes one proposal, of all the edits of these passes that are nearly sure to work. */
  public static Stage safeEditsTogether(List<Pass> passes) {
    return Stage.offering(
        state -> {
          ProposedEdits edits = new ProposedEdits(state);
          List<Pass> active =
              passes.stream()
                  .filter(pass -> edits.of(pass).stream().anyMatch(Edit::isSafe))
                  .toList();
          List<Edit> safe =
              active.stream()
                  .flatMap(pass -> edits.of(pass).stream())
                  .filter(Edit::isSafe)
                  .toList();
          String name = active.stream().map(Pass::name).collect(joining("+"));
          return safe.isEmpty() ? Optional.empty() : edits.apply(name, safe, true);
        });
  }

  @Override
  public Optional<Move> next(SearchState state) {
    Simplifier at = withNextBatch(state);
    Batch batch = at.last;
    if (batch == null) {
      return Optional.empty();
    }
    Proposal proposal =
        state
            .edits
            .apply(batch.pass().name(), batch.edits(), batch.tier() != Tier.RETRY)
            .orElse(null);
    return Optional.of(new Move(proposal, BatchPlanner.chance(batch.bets()), at::after));
  }

  /** The stage with the batch to try as its {@link #last}, or with none if it has ended. */
  private Simplifier withNextBatch(SearchState state) {
    List<Batch> queue = retriesLeft;
    if (last == null || last.tier() != Tier.RETRY) {
      Batch batch = last == null ? null : untried(state, last.pass(), last.tier());
      for (Tier tier : List.of(Tier.PROMISING, Tier.DEMOTED, Tier.DOUBTFUL)) {
        for (int i = 0; batch == null && i < passes.size(); i++) {
          batch = untried(state, passes.get(i), tier);
        }
      }
      if (batch != null || !retries) {
        return new Simplifier(passes, retries, batch, List.of());
      }
      queue = failedOnALargerProgram(state);
    }
    return queue.isEmpty()
        ? new Simplifier(passes, retries, null, queue)
        : new Simplifier(passes, retries, queue.get(0), queue.subList(1, queue.size()));
  }

  private static @Nullable Batch untried(SearchState state, Pass pass, Tier tier) {
    int streak = state.batches.streak(pass);
    if (streak >= pass.patience(state.edits.context())
        || (tier == Tier.PROMISING && streak >= DEMOTION_STREAK)) {
      return null;
    }
    List<BatchPlanner.Bet> bets =
        state.batches.nextBatch(
            pass,
            state.edits.of(pass).stream()
                .filter(edit -> tier == Tier.DOUBTFUL || !edit.isDoubtful())
                .toList());
    return bets.isEmpty() ? null : new Batch(pass, tier, bets);
  }

  /**
   * One edit a batch. The oldest failures come first, so that a gain does not restart the round.
   */
  private List<Batch> failedOnALargerProgram(SearchState state) {
    ToIntFunction<Batch> generation =
        batch -> state.batches.failedIn(batch.pass(), batch.edits().get(0)).orElse(-1);
    return passes.stream()
        .filter(Pass::isRetried)
        .flatMap(
            pass ->
                state.edits.of(pass).stream()
                    .map(edit -> new BatchPlanner.Bet(edit, RISK_OF_A_RETRY))
                    .map(bet -> new Batch(pass, Tier.RETRY, List.of(bet))))
        .filter(batch -> generation.applyAsInt(batch) < state.generation())
        .sorted(Comparator.comparingInt(generation))
        .toList();
  }

  private Simplifier after(Answer answer, SearchState state) {
    Batch batch = requireNonNull(last);
    if (answer.accepted()) {
      state.batches.succeeded(batch.pass());
      batch.edits().forEach(edit -> state.mistakes.worked(batch.pass(), edit));
      return new Simplifier(
          passes, retries, batch.tier() == Tier.PROMISING ? batch : null, List.of());
    }
    if (batch.bets().size() > 1) {
      state.batches.failedTogether(batch.pass(), batch.bets());
    } else {
      failedAlone(batch, answer, state);
    }
    return this;
  }

  private static void failedAlone(Batch batch, Answer answer, SearchState state) {
    Edit edit = batch.edits().get(0);
    // A first try also removes dead code, which may be what lost the failure. So it is dated back a
    // generation, and gets a retry. If there was no dead code, the cache answers that retry.
    int generation = state.generation() - (batch.tier() == Tier.RETRY ? 0 : 1);
    state.batches.failedAlone(batch.pass(), edit, generation, answer.tookACall());
    if (answer.tookACall() && answer.is(Verdict.INVALID)) {
      state.mistakes.wasInvalid(batch.pass(), edit, state.program().ops().size());
    }
    if (answer.tookACall() && edit.removes() >= 0) {
      state.policy().markNeeded(edit.removes());
      state.edits.refresh();
    }
    Attempt attempt = answer.attempt();
    if (attempt != null && Probing.takesAnOpAway(edit)) {
      state.refutations.merge(edit.target(), attempt, Probing::clearer);
    }
  }
}

package dev.irreduce.reducer.internal.stage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.Pass;
import dev.irreduce.reducer.internal.judge.Answer;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

  private static final double MUCH_SMALLER = 0.75;

  private enum Tier {
    PROMISING,
    /** Of a pass whose latest edits have all failed. */
    DEMOTED,
    /** Unlikely to work, by their pass's own account. */
    DOUBTFUL,
    /** Failed before. These leave dead code in place, because the failure may need it. */
    RETRY
  }

  /** Edits for one candidate, and whether the code that they leave dead goes with them. */
  private record Batch(Pass pass, Tier tier, List<BatchPlanner.Bet> bets, boolean sweeps) {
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
        state.edits.apply(batch.pass().name(), batch.edits(), batch.sweeps()).orElse(null);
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
                .filter(edit -> !isFutile(state, pass, edit))
                .toList());
    if (bets.isEmpty()) {
      return null;
    }
    // An op that the cut found will hardly go. Its one try leaves dead code, and so needs no retry.
    Edit first = bets.get(0).edit();
    boolean isLastCheck =
        bets.size() == 1
            && first.erased().filter(state.edits.context()::holdsNeeded).isPresent()
            && !state.futile.hasLost(first);
    return new Batch(pass, tier, bets, !isLastCheck);
  }

  /**
   * One edit a batch. The oldest failures come first, so that a gain does not restart the round.
   * The first edit of each target is retried after any gain, and its alternatives after a large
   * one.
   */
  private List<Batch> failedOnALargerProgram(SearchState state) {
    record Retry(Batch batch, int generation) {}
    List<Retry> retries = new ArrayList<>();
    Set<String> targets = new HashSet<>();
    int ops = state.program().ops().size();
    BatchPlanner.Failed skipped = new BatchPlanner.Failed(-1, ops);
    for (Pass pass : passes.stream().filter(Pass::isRetried).toList()) {
      for (Edit edit : state.edits.of(pass)) {
        BatchPlanner.Failed failed = state.batches.failedIn(pass, edit).orElse(skipped);
        if ((targets.add(edit.target())
                || (ops <= failed.ops() * MUCH_SMALLER && !isFutile(state, pass, edit)))
            && failed.generation() < state.generation()) {
          List<BatchPlanner.Bet> bet = List.of(new BatchPlanner.Bet(edit, RISK_OF_A_RETRY));
          retries.add(new Retry(new Batch(pass, Tier.RETRY, bet, false), failed.generation()));
        }
      }
    }
    return retries.stream()
        .sorted(Comparator.comparingInt(Retry::generation))
        .map(Retry::batch)
        .toList();
  }

  private static boolean isFutile(SearchState state, Pass pass, Edit edit) {
    return state.futile.contains(edit, state.batches.streak(pass), state.edits.context());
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
    int generation = state.generation() - (batch.sweeps() ? 1 : 0);
    BatchPlanner.Failed where = new BatchPlanner.Failed(generation, state.program().ops().size());
    state.batches.failedAlone(batch.pass(), edit, where, answer.tookACall());
    if (answer.is(Verdict.DISAPPEARS) || answer.is(Verdict.CHANGES)) {
      state.futile.lostTheFailure(edit);
    }
    if (answer.tookACall() && answer.is(Verdict.INVALID)) {
      state.mistakes.wasInvalid(batch.pass(), edit, state.program().ops().size());
    }
    if (answer.tookACall() && edit.removes() >= 0) {
      state.policy().markNeeded(edit.removes());
      state.edits.refresh();
    }
    Attempt attempt = answer.attempt();
    if (attempt != null && edit.erased().isPresent()) {
      state.refutations.merge(edit.target(), attempt, Probing::clearer);
    }
  }
}

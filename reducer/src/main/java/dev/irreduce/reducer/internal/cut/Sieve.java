package dev.irreduce.reducer.internal.cut;

import dev.irreduce.reducer.internal.judge.Answer;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.stage.SearchState;
import dev.irreduce.reducer.internal.stage.Stage;
import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.IntSets;

/**
 * Goes on from the {@link Cut} when the failure needs many scattered ops, by adaptive group
 * testing.
 *
 * <p>It removes a group of ops from the end of a {@link CutRound}'s order. While that works, the
 * groups double. A group that loses the failure is halved until one needed op is found, and the
 * next round starts. If one op in ten is needed, the first group has about seven, and finding an op
 * takes under five calls. A round of the cut would take fifteen.
 *
 * @param tooFew a prefix of this length loses the failure; -1 until one has
 * @param enough one of this length shows it
 * @param group how many ops to remove next, while none has lost the failure
 */
record Sieve(CutRound round, int tooFew, int enough, int group, Yield soFar) implements Stage {
  /** The sieve gives up after this many proposals, plus two for each op that it has removed. */
  private static final int PATIENCE = 24;

  /** The distance between needed ops that is assumed until some have been found. */
  private static final int USUAL_GAP = 8;

  /** A group of this share of the usual gap has an even chance to hold a needed op. */
  private static final double EVEN_CHANCE = Math.log(2);

  /** What the sieve has done since it started on a program of {@code ops} ops. */
  record Yield(int ops, int proposals, int found) {}

  static Optional<Move> start(SearchState state) {
    return startRound(new Yield(state.program().ops().size(), 0, 0), state);
  }

  private static Optional<Move> startRound(Yield soFar, SearchState state) {
    int removed = soFar.ops() - state.program().ops().size();
    if (soFar.proposals() >= PATIENCE + 2L * removed) {
      return Optional.empty();
    }
    int group = (int) Math.max(1, EVEN_CHANCE * (removed + USUAL_GAP) / (soFar.found() + 1));
    return CutRound.of(state, false, IntSets.immutable.empty(), RepairStrategy.firstFor(state))
        .flatMap(round -> new Sieve(round, -1, round.undecided.size(), group, soFar).next(state));
  }

  @Override
  public Optional<Move> next(SearchState state) {
    if (enough == 0) {
      return Optional.empty();
    }
    if (enough - tooFew == 1) {
      state.policy().markSuspect(round.undecided.get(tooFew));
      return startRound(new Yield(soFar.ops(), soFar.proposals(), soFar.found() + 1), state);
    }
    int length = tooFew < 0 ? Math.max(0, enough - group) : (tooFew + enough) / 2;
    Proposal proposal =
        round.propose(0, length, RepairStrategy.firstFor(state), IntSets.immutable.empty(), state);
    Yield then = new Yield(soFar.ops(), soFar.proposals() + 1, soFar.found());
    return Optional.of(
        new Move(
            proposal,
            0.5,
            (answer, now) ->
                answer.accepted() || answer.ruling() == Answer.Ruling.NO_GAIN
                    ? new Sieve(round, tooFew, length, Math.min(2 * group, enough), then)
                    : new Sieve(round, length, enough, group, then)));
  }
}

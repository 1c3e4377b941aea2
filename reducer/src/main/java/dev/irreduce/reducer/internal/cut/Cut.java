package dev.irreduce.reducer.internal.cut;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.StandInKind;
import dev.irreduce.reducer.internal.judge.Answer;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.stage.DiagnosticLocator;
import dev.irreduce.reducer.internal.stage.SearchState;
import dev.irreduce.reducer.internal.stage.Stage;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.set.primitive.ImmutableIntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.jspecify.annotations.Nullable;

/**
 * Takes a large program down to the ops around its failure, in few calls.
 *
 * <p>Each {@link CutRound round} finds one op that the failure needs. It puts the undecided ops in
 * an order, and looks for the shortest prefix of them that still fails. A {@link Closure} makes
 * each prefix a valid program. Say that the failure needs ops 610 and 612 of 1,000:
 *
 * <ol>
 *   <li>Round 1 takes the ops in the order in which they run. With 500 of them the failure is lost;
 *       with 750 it shows; and so on, by halves of the {@link Suspicion}. It needs 612, so op 612
 *       is needed.
 *   <li>Round 2 keeps op 612, and orders the others by their distance from it. As needed ops tend
 *       to be close, it tries 0, 4, 16, ... of them. With 0 the failure is lost; with 4 it shows.
 *   <li>So few ops are left that the next stage removes them more cheaply, and the cut ends.
 * </ol>
 *
 * @param trustsGuesses whether a stand-in may have a type that is only a guess
 * @param pinned the origins of ops that made a candidate invalid; see {@link #pinnedAfter}
 * @param streak how many candidates in a row have been rejected
 * @param milestone the latest point at which the program had shrunk by a fifth
 * @param bisection null between rounds
 */
public record Cut(
    boolean trustsGuesses,
    RepairStrategy strategy,
    ImmutableIntSet pinned,
    int streak,
    Milestone milestone,
    @Nullable Bisection bisection)
    implements Stage {
  public static final String NAME = "cut";

  /** With no more ops than this undecided, testing them in groups is cheaper than another round. */
  private static final int FEW = 8;

  private static final int GROWTH = 4;

  /** After this many rejections in a row, the repairs are suspected instead of the removed ops. */
  private static final int SUSPICIOUS_STREAK = 4;

  /** The cut gives up when this many calls have not removed a fifth of the ops. */
  private static final int PATIENCE = 24;

  private static final int PINS_PER_PREFIX = 3;

  /** A cut that leaves more ops than this is repeated with guessed types. */
  private static final int STILL_LARGE = 60;

  /** A candidate of this many ops takes long to build and to compile. */
  private static final int HUGE = 10_000;

  private record Milestone(int ops, int calls) {}

  /**
   * How far a round has come.
   *
   * @param tooFew a prefix of this length loses the failure
   * @param enough one of this length shows it
   * @param reach the next of the growing lengths 0, 4, 16, ... to try before halving starts
   */
  private record Bisection(CutRound round, int tooFew, int enough, int reach) {
    /** Whether the prefixes left to try are huge, and mostly a start that they all share. */
    boolean isMostlyItsStart() {
      return round.isFirst()
          && tooFew >= HUGE
          && enough - tooFew > 1
          && enough - tooFew <= tooFew / 2;
    }
  }

  /** A prefix to try, after so many tries that were invalid. */
  private record Prefix(int length, RepairStrategy strategy, int pins) {}

  /** The cut with the types that are certain. While much is left: with guesses, and the sieve. */
  public static Stage withAndWithoutGuesses() {
    return Stage.sequence(
        List.of(
            state -> start(state, false),
            state -> needsGuesses(state) ? start(state, true) : Optional.empty(),
            state -> isStillLarge(state) ? Sieve.start(state) : Optional.empty()));
  }

  private static Optional<Move> start(SearchState state, boolean trustsGuesses) {
    RepairStrategy strategy = RepairStrategy.firstFor(state);
    Milestone here = new Milestone(state.program().ops().size(), state.calls());
    return new Cut(trustsGuesses, strategy, IntSets.immutable.empty(), 0, here, null).next(state);
  }

  private static boolean isStillLarge(SearchState state) {
    return state.program().ops().size() > STILL_LARGE;
  }

  private static boolean needsGuesses(SearchState state) {
    if (!isStillLarge(state)) {
      return false;
    }
    Types types = new EditContext(state.program(), state.policy()).types();
    return state.program().values().stream()
        .anyMatch(
            value ->
                value.producer() != null
                    && types.of(value) != null
                    && types.certain(value) == null);
  }

  @Override
  public Optional<Move> next(SearchState state) {
    if (bisection == null) {
      return startRound(state);
    }
    int tooFew = bisection.tooFew();
    int enough = bisection.enough();
    int reach = bisection.reach();
    CutRound round = bisection.round();
    if (reach == 0 || (tooFew < reach && reach < enough)) {
      return with(new Bisection(round, tooFew, enough, Math.max(1, reach) * GROWTH))
          .propose(new Prefix(reach, strategy, 0), state);
    }
    if (enough - tooFew <= 1) {
      state.policy().markSuspect(round.undecided.get(enough - 1));
      return startRound(state);
    }
    return !round.isFirst() && enough <= FEW
        ? Optional.empty()
        : with(new Bisection(round, tooFew, enough, Integer.MAX_VALUE))
            .propose(new Prefix(round.middle(tooFew, enough), strategy, 0), state);
  }

  private Cut with(Bisection other) {
    return new Cut(trustsGuesses, strategy, pinned, streak, milestone, other);
  }

  private Optional<Move> startRound(SearchState state) {
    int ops = state.program().ops().size();
    Milestone latest = ops <= milestone.ops() * 0.8 ? new Milestone(ops, state.calls()) : milestone;
    CutRound round =
        state.calls() - latest.calls() >= PATIENCE
            ? null
            : CutRound.of(state, trustsGuesses, pinned, strategy).orElse(null);
    if (round == null) {
      return Optional.empty();
    }
    int count = round.undecided.size();
    if (count <= (round.isFirst() ? 1 : 0)) {
      round.undecided.forEach(state.policy()::markSuspect);
      return Optional.empty();
    }
    Bisection whole = new Bisection(round, 0, count, round.isFirst() ? count : 0);
    return new Cut(trustsGuesses, strategy, pinned, 0, latest, whole).next(state);
  }

  private Optional<Move> propose(Prefix prefix, SearchState state) {
    CutRound round = requireNonNull(bisection).round();
    Proposal proposal = round.propose(0, prefix.length(), prefix.strategy(), pinned, state);
    double chance = prefix.strategy() == strategy ? 0.5 : 0.2;
    return Optional.of(
        new Move(proposal, chance, (answer, now) -> after(prefix, proposal, answer, now)));
  }

  private Stage after(
      Prefix prefix, @Nullable Proposal proposal, Answer answer, SearchState state) {
    ImmutableIntSet more = prefix.pins() < PINS_PER_PREFIX ? pinnedAfter(answer, proposal) : pinned;
    if (more.size() > pinned.size()) {
      Cut wiser = new Cut(trustsGuesses, strategy, more, streak, milestone, bisection);
      return now ->
          wiser.propose(new Prefix(prefix.length(), prefix.strategy(), prefix.pins() + 1), now);
    }
    boolean sameStrategy = prefix.strategy() == strategy;
    if (!answer.accepted() && !(sameStrategy && answer.ruling() == Answer.Ruling.NO_GAIN)) {
      return rejected(prefix);
    }
    if (strategy == RepairStrategy.NEUTRAL && prefix.strategy() == RepairStrategy.CONSTANT) {
      state.policy().distrust(StandInKind.ARGUMENT);
    }
    if (prefix.length() == 0 && answer.accepted()) {
      return DONE;
    }
    Bisection old = requireNonNull(bisection);
    // Prefixes that were rejected under another strategy may work under this one.
    int tooFew = sameStrategy ? old.tooFew() : 0;
    int enough = prefix.length() > 0 ? prefix.length() : old.enough();
    Bisection narrowed = new Bisection(old.round(), tooFew, enough, old.reach());
    return new Cut(trustsGuesses, prefix.strategy(), pinned, 0, milestone, narrowed)
        .narrowedFrom(old);
  }

  /**
   * Takes the prefix to be too short. After a suspicious streak, first tries safer repairs on it.
   */
  private Stage rejected(Prefix prefix) {
    int rejections = streak + (prefix.strategy() == strategy ? 1 : 0);
    Cut counted = new Cut(trustsGuesses, strategy, pinned, rejections, milestone, bisection);
    Optional<RepairStrategy> safer = prefix.strategy().safer();
    if (rejections == SUSPICIOUS_STREAK && safer.isPresent()) {
      return state -> counted.propose(new Prefix(prefix.length(), safer.orElseThrow(), 0), state);
    }
    Bisection old = requireNonNull(bisection);
    return counted
        .with(new Bisection(old.round(), prefix.length(), old.enough(), old.reach()))
        .narrowedFrom(old);
  }

  private Stage narrowedFrom(Bisection old) {
    return requireNonNull(bisection).isMostlyItsStart() && !old.isMostlyItsStart()
        ? this::withoutTheStart
        : this;
  }

  /**
   * Every later prefix of this round would be huge, so this tries the ops after the start that is
   * too short, without that start. If they fail by themselves, the round begins again on them.
   */
  private Optional<Move> withoutTheStart(SearchState state) {
    Bisection at = requireNonNull(bisection);
    Proposal rest = at.round().propose(at.tooFew(), at.enough(), strategy, pinned, state);
    Cut anew = new Cut(trustsGuesses, strategy, pinned, 0, milestone, null);
    return Optional.of(new Move(rest, 0.7, (answer, now) -> answer.accepted() ? anew : this));
  }

  /**
   * An invalid candidate says nothing about the failure, but its error names an op whose repair
   * went wrong. That op is pinned: from then on it keeps its body and the real producers of its
   * operands.
   */
  private ImmutableIntSet pinnedAfter(Answer answer, @Nullable Proposal proposal) {
    Op faulty =
        proposal != null && answer.is(Verdict.INVALID)
            ? DiagnosticLocator.opOf(requireNonNull(answer.attempt()).outcome(), proposal.program())
                .orElse(null)
            : null;
    if (faulty == null) {
      return pinned;
    }
    MutableIntSet more = pinned.toSet();
    Op parent = faulty.parent();
    boolean endsARegion =
        faulty.has(Trait.TERMINATOR) && parent != null && parent.symbol().isEmpty();
    more.add(endsARegion ? requireNonNull(parent).origin() : faulty.origin());
    // An op without operands may itself be a stand-in, so its users must keep the real producer.
    if (faulty.uses().isEmpty()) {
      faulty.results().forEach(result -> result.uses().forEach(use -> more.add(use.op().origin())));
    }
    return more.toImmutable();
  }
}

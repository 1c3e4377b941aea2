package dev.irreduce.reducer.internal.cut;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.StandInKind;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.search.Answer;
import dev.irreduce.reducer.internal.search.DiagnosticLocator;
import dev.irreduce.reducer.internal.search.SearchState;
import dev.irreduce.reducer.internal.search.Stage;
import java.util.Arrays;
import java.util.Optional;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Takes a large program down to the neighbourhood of its failure in few calls.
 *
 * <p>Binary search over program order finds the last op that is needed. Each further round orders
 * what is left by distance from the needed ops and gallops outwards to find one more.
 */
public final class Cut implements Stage {
  public static final String NAME = "cut";

  /** With no more ops than this undecided, testing them in groups is cheaper than another round. */
  private static final int FEW = 8;

  private static final int GALLOP = 4;

  /** After this many rejections in a row, the repairs are suspected instead of the ops. */
  private static final int SUSPICIOUS_STREAK = 4;

  /** The cut gives up when this many calls have not removed a fifth of the ops. */
  private static final int PATIENCE = 24;

  private static final int PINS_PER_CANDIDATE = 3;

  private final SearchState position;
  private final boolean trustsGuesses;
  private final IntHashSet pinned = new IntHashSet();
  private RepairStrategy style;
  private int streak;
  private int milestoneOps;
  private int milestoneCalls;
  private boolean finished;
  private @Nullable CutRound round;

  /** The failure is lost with this many undecided ops, and shows with {@link #enough}. */
  private int tooFew;

  private int enough;

  /** How many undecided ops the gallop tries next. */
  private int reach;

  private @Nullable Trial trial;
  private @Nullable Program candidate;

  /** Whether the failure shows with the needed ops and {@code count} undecided ones. */
  private record Trial(int count, RepairStrategy style, int pins) {}

  public Cut(SearchState position, boolean trustsGuesses) {
    this.position = position;
    this.trustsGuesses = trustsGuesses;
    style =
        position.knowledge.trusts(StandInKind.ARGUMENT)
            ? RepairStrategy.NEUTRAL
            : RepairStrategy.CONSTANT;
    milestoneOps = position.best().ops().size();
    milestoneCalls = position.asked;
  }

  @Override
  public Stage fork(SearchState other) {
    Cut fork = new Cut(other, trustsGuesses);
    fork.pinned.addAll(pinned);
    fork.style = style;
    fork.streak = streak;
    fork.milestoneOps = milestoneOps;
    fork.milestoneCalls = milestoneCalls;
    fork.finished = finished;
    fork.round = round;
    fork.tooFew = tooFew;
    fork.enough = enough;
    fork.reach = reach;
    fork.trial = trial;
    fork.candidate = candidate;
    return fork;
  }

  @Override
  public Optional<Move> next() {
    while (!finished) {
      CutRound current = round;
      Trial chosen = trial;
      if (current == null) {
        startRound();
      } else if (chosen == null) {
        choose(current);
      } else {
        Optional<Proposal> proposal =
            position.warnings.guard(
                NAME, () -> current.propose(chosen.count(), chosen.style()), Optional.empty());
        if (proposal.isPresent()) {
          candidate = proposal.orElseThrow().program();
          return Optional.of(new Move(proposal.orElseThrow(), chosen.style() == style ? 0.5 : 0.2));
        }
        hear(Answer.UNFIT);
      }
    }
    return Optional.empty();
  }

  private void startRound() {
    CutRound next =
        !isProductive()
            ? null
            : position
                .warnings
                .guard(
                    NAME,
                    () -> Optional.of(new CutRound(position, trustsGuesses, pinned, style)),
                    Optional.<CutRound>empty())
                .orElse(null);
    if (next == null || next.undecided.size() <= (next.isFirst() ? 1 : 0)) {
      Optional.ofNullable(next)
          .ifPresent(last -> last.undecided.forEach(position.knowledge::markSuspect));
      finished = true;
      return;
    }
    round = next;
    tooFew = 0;
    enough = next.undecided.size();
    reach = next.isFirst() ? enough : 0;
  }

  private boolean isProductive() {
    if (position.best().ops().size() <= milestoneOps * 0.8) {
      milestoneOps = position.best().ops().size();
      milestoneCalls = position.asked;
    }
    return position.asked - milestoneCalls < PATIENCE;
  }

  private void choose(CutRound current) {
    if (reach == 0 || (tooFew < reach && reach < enough)) {
      trial = new Trial(reach, style, 0);
      reach = Math.max(1, reach) * GALLOP;
    } else if (enough - tooFew <= 1) {
      position.knowledge.markSuspect(current.undecided.get(enough - 1));
      round = null;
      streak = 0;
    } else {
      reach = Integer.MAX_VALUE;
      finished = !current.isFirst() && enough <= FEW;
      trial = new Trial((tooFew + enough) / 2, style, 0);
    }
  }

  @Override
  public void hear(Answer answer) {
    Trial asked = requireNonNull(trial);
    boolean isUsualStyle = asked.style() == style;
    if (asked.pins() < PINS_PER_CANDIDATE && pin(answer.attempt())) {
      trial = new Trial(asked.count(), asked.style(), asked.pins() + 1);
    } else if (answer.accepted() || (isUsualStyle && answer.ruling() == Answer.Ruling.NO_GAIN)) {
      if (style == RepairStrategy.NEUTRAL && asked.style() == RepairStrategy.CONSTANT) {
        position.knowledge.distrust(StandInKind.ARGUMENT);
      }
      style = asked.style();
      streak = 0;
      trial = null;
      finished = asked.count() == 0 && answer.accepted();
      enough = asked.count() > 0 ? asked.count() : enough;
      // What failed under another style proves nothing.
      tooFew = isUsualStyle ? tooFew : 0;
    } else {
      streak += isUsualStyle ? 1 : 0;
      trial =
          Arrays.stream(RepairStrategy.values())
              .filter(other -> streak == SUSPICIOUS_STREAK && other.compareTo(asked.style()) > 0)
              .findFirst()
              .map(other -> new Trial(asked.count(), other, 0))
              .orElse(null);
      tooFew = trial == null ? asked.count() : tooFew;
    }
  }

  /** An invalid candidate says nothing of the failure, but its error says what to leave alone. */
  private boolean pin(@Nullable Attempt attempt) {
    Op faulty =
        attempt == null || attempt.outcome().verdict() != Verdict.INVALID
            ? null
            : DiagnosticLocator.opOf(attempt.outcome(), requireNonNull(candidate)).orElse(null);
    if (faulty == null) {
      return false;
    }
    int before = pinned.size();
    Op parent = faulty.parent();
    pinned.add(
        faulty.has(Trait.TERMINATOR) && parent != null && parent.symbol().isEmpty()
            ? parent.origin()
            : faulty.origin());
    // If the faulty op is itself a stand-in, its users must keep the real producer.
    if (faulty.uses().isEmpty()) {
      faulty
          .results()
          .forEach(result -> result.uses().forEach(use -> pinned.add(use.op().origin())));
    }
    return pinned.size() > before;
  }
}

package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Op;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.reducer.internal.repair.Knowledge;
import dev.irreduce.reducer.internal.repair.Repair;
import dev.irreduce.reducer.internal.repair.Subject;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Takes a large program down to the neighbourhood of its failure in few calls.
 *
 * <p>Binary search over program order finds the last op that is needed. Each further round orders
 * what is left by distance from the needed ops and gallops outwards to find one more.
 */
final class Cut {
  static final String NAME = "cut";

  /** With no more ops than this undecided, testing them in groups is cheaper than another round. */
  private static final int FEW = 8;

  private static final int GALLOP = 4;

  /** After this many rejections in a row, the repairs are suspected instead of the ops. */
  private static final int SUSPICIOUS_STREAK = 4;

  /** The cut gives up when this many calls have not removed a fifth of the ops. */
  private static final int PATIENCE = 24;

  private static final int PINS_PER_CANDIDATE = 3;

  private final Judge judge;
  private final Knowledge knowledge;
  private final Warnings warnings;
  private final boolean trustsGuesses;
  private final IntHashSet pinned = new IntHashSet();
  private Style style;
  private int streak;
  private int milestoneOps;
  private int milestoneCalls;

  Cut(Judge judge, Knowledge knowledge, Warnings warnings, boolean trustsGuesses) {
    this.warnings = warnings;
    this.judge = judge;
    this.knowledge = knowledge;
    this.trustsGuesses = trustsGuesses;
    style = knowledge.trusts(Repair.ARGUMENT) ? Style.NEUTRAL : Style.CONSTANT;
  }

  void run() {
    milestoneOps = judge.best().ops().size();
    milestoneCalls = judge.calls();
    while (isProductive()
        && warnings
            .guard(NAME, () -> Optional.of(new Round()), Optional.<Round>empty())
            .filter(Round::run)
            .isPresent()) {
      streak = 0;
    }
  }

  private boolean isProductive() {
    if (judge.best().ops().size() <= milestoneOps * 0.8) {
      milestoneOps = judge.best().ops().size();
      milestoneCalls = judge.calls();
    }
    return judge.calls() - milestoneCalls < PATIENCE;
  }

  /** The search for one more needed op, starting from the best program so far. */
  private final class Round {
    private final Program program = judge.best();
    private final Closure.Base base =
        new Closure.Base(new Subject(program, knowledge), trustsGuesses, pinned);
    private final List<Op> needed =
        program.ops().stream()
            .filter(
                op -> knowledge.suspects().contains(op.origin()) || judge.requirements().isKept(op))
            .toList();
    private final List<Op> undecided;

    /** The failure is lost with this many undecided ops, and shows with {@link #enough}. */
    private int tooFew;

    private int enough;

    Round() {
      Closure core = new Closure(base, style, needed);
      Set<Op> editable = new HashSet<>(base.subject.editableOps());
      List<Op> inOrder =
          CallOrder.of(program).stream()
              .filter(op -> editable.contains(op) && !core.contains(op) && isChoice(op))
              .toList();
      undecided = needed.isEmpty() ? inOrder : Distances.nearestFirst(program, needed, inOrder);
      enough = undecided.size();
    }

    /** Returns whether another round is worth it. */
    boolean run() {
      if (!needed.isEmpty()) {
        if (undecided.isEmpty() || holds(0)) {
          return false;
        }
        for (int reach = GALLOP; reach < enough && tooFew < reach; reach *= GALLOP) {
          narrow(reach);
        }
      } else if (undecided.size() <= 1) {
        undecided.forEach(knowledge::markSuspect);
        return false;
      }
      while (enough - tooFew > 1) {
        if (!needed.isEmpty() && enough <= FEW) {
          return false;
        }
        narrow((tooFew + enough) / 2);
      }
      knowledge.markSuspect(undecided.get(enough - 1));
      return true;
    }

    /** Constants and terminators come with the ops that need them. */
    private boolean isChoice(Op op) {
      boolean usedConstant =
          op.has(Trait.CONSTANT)
              && op.results().stream().anyMatch(result -> !result.uses().isEmpty());
      return !usedConstant
          && (op.successors().size() > 1
              || !op.equals(op.block().terminator())
              || !op.has(Trait.TERMINATOR));
    }

    private void narrow(int count) {
      Style before = style;
      if (holds(count)) {
        enough = count;
        // What failed under another style proves nothing.
        tooFew = style == before ? tooFew : 0;
      } else {
        tooFew = count;
      }
    }

    /** Whether the failure shows with the needed ops and this many undecided ones. */
    private boolean holds(int count) {
      List<Op> seeds = Stream.concat(needed.stream(), undecided.stream().limit(count)).toList();
      Judge.Ruling ruling = ask(seeds, style);
      if (ruling == Judge.Ruling.ACCEPTED || ruling == Judge.Ruling.NO_GAIN) {
        streak = 0;
        return ruling == Judge.Ruling.ACCEPTED || count > 0;
      }
      if (++streak != SUSPICIOUS_STREAK) {
        return false;
      }
      for (Style other : Style.values()) {
        if (other.compareTo(style) > 0 && ask(seeds, other) == Judge.Ruling.ACCEPTED) {
          if (style == Style.NEUTRAL && other == Style.CONSTANT) {
            knowledge.distrust(Repair.ARGUMENT);
          }
          style = other;
          streak = 0;
          return true;
        }
      }
      return false;
    }

    private Judge.Ruling ask(List<Op> seeds, Style repairs) {
      for (int pins = 0; ; pins++) {
        Proposal proposal =
            warnings
                .guard(NAME, () -> propose(seeds, repairs), Optional.<Proposal>empty())
                .orElse(null);
        if (proposal == null) {
          return Judge.Ruling.UNFIT;
        }
        Judge.Answer answer = judge.ask(proposal);
        if (pins == PINS_PER_CANDIDATE || !pin(answer.outcome(), proposal.program())) {
          return answer.ruling();
        }
      }
    }

    private Optional<Proposal> propose(List<Op> seeds, Style repairs) {
      Closure closure = new Closure(base, repairs, seeds);
      return closure.proposal(
          "the failure lies within " + closure.size() + " of " + program.ops().size() + " ops");
    }

    /** An invalid candidate says nothing of the failure, but its error says what to leave alone. */
    private boolean pin(@Nullable Outcome outcome, Program candidate) {
      Op faulty =
          outcome == null || outcome.verdict() != Verdict.INVALID
              ? null
              : Places.opOf(outcome, candidate).orElse(null);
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
      faulty
          .results()
          .forEach(
              result ->
                  result.uses().stream()
                      .filter(use -> faulty.uses().isEmpty())
                      .forEach(use -> pinned.add(use.op().origin())));
      return pinned.size() > before;
    }
  }
}

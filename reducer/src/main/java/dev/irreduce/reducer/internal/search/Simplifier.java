package dev.irreduce.reducer.internal.search;

import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.Source;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.reducer.internal.pass.Edit;
import dev.irreduce.reducer.internal.pass.Pass;
import dev.irreduce.reducer.internal.repair.Knowledge;
import dev.irreduce.reducer.internal.repair.Subject;
import dev.irreduce.reducer.internal.repair.Sweep;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * Applies the passes until no single edit survives.
 *
 * <p>Promising edits come first, in the order of the passes, going back to the first pass whenever
 * one is done. Doubtful edits wait for those, and old failures wait for all: each of them costs a
 * call again whenever the program shrinks, so the later they start, the fewer times they run.
 */
final class Simplifier {
  /**
   * A pass that has had this many edits fail in a row waits until the others have nothing to try.
   */
  private static final int DEMOTION_STREAK = 5;

  private final Judge judge;
  private final Knowledge knowledge;
  private final Odds odds = new Odds();
  private final ObjectIntHashMap<Pass> streaks = new ObjectIntHashMap<>();
  private final Map<Pass, List<Edit>> proposed = new HashMap<>();
  private final Warnings warnings;
  private Subject subject;

  private enum Tier {
    PROMISING,
    DEMOTED,
    DOUBTFUL
  }

  Simplifier(Judge judge, Knowledge knowledge, Warnings warnings) {
    this.judge = judge;
    this.knowledge = knowledge;
    this.warnings = warnings;
    subject = new Subject(judge.best(), knowledge);
  }

  /** Tries all the safe edits of these passes as one candidate. */
  void tryTogether(List<Pass> passes) {
    List<Pass> active =
        passes.stream().filter(pass -> edits(pass).stream().anyMatch(Edit::isSafe)).toList();
    List<Edit> all =
        active.stream().flatMap(pass -> edits(pass).stream()).filter(Edit::isSafe).toList();
    if (!all.isEmpty()) {
      candidate(active.stream().map(Pass::name).collect(joining("+")), all, true)
          .ifPresent(judge::ask);
    }
  }

  /** Runs until every edit has been tried once. */
  void exhaust(List<Pass> passes) {
    for (boolean worked = true; worked; ) {
      worked =
          Arrays.stream(Tier.values())
              .anyMatch(tier -> passes.stream().anyMatch(pass -> work(pass, tier)));
    }
  }

  /** Runs until no edit survives on the final program. */
  void reachFixpoint(List<Pass> passes) {
    do {
      exhaust(passes);
    } while (retryUntilGain(passes));
  }

  /** Tries a pass's edits of one tier. Returns whether there were any. */
  private boolean work(Pass pass, Tier tier) {
    boolean worked = false;
    for (List<Odds.Bet> batch = batch(pass, tier); !batch.isEmpty(); batch = batch(pass, tier)) {
      worked = true;
      if (test(pass, batch, true) && tier != Tier.PROMISING) {
        break;
      }
    }
    return worked;
  }

  private List<Odds.Bet> batch(Pass pass, Tier tier) {
    List<Edit> edits = edits(pass);
    int streak = streaks.get(pass);
    if (streak >= pass.patience(subject) || (tier == Tier.PROMISING && streak >= DEMOTION_STREAK)) {
      return List.of();
    }
    return odds.nextBatch(
        pass,
        tier == Tier.DOUBTFUL ? edits : edits.stream().filter(edit -> !edit.isDoubtful()).toList());
  }

  /**
   * Old failures go oldest first, so that a gain does not send the round back to its start. They go
   * without the sweep, because the failure may lie in code that the edit leaves dead.
   */
  private boolean retryUntilGain(List<Pass> passes) {
    record Stale(Pass pass, Edit edit, int generation) {}
    List<Stale> stale =
        passes.stream()
            .filter(Pass::isRetried)
            .flatMap(
                pass ->
                    edits(pass).stream()
                        .map(edit -> new Stale(pass, edit, odds.failedIn(pass, edit).orElse(-1))))
            .filter(entry -> entry.generation() < judge.generation())
            .sorted(Comparator.comparingInt(Stale::generation))
            .toList();
    for (Stale entry : stale) {
      if (test(entry.pass(), List.of(new Odds.Bet(entry.edit(), 1)), false)) {
        return true;
      }
    }
    return false;
  }

  private boolean test(Pass pass, List<Odds.Bet> batch, boolean sweep) {
    int calls = judge.calls();
    if (candidate(pass.name(), batch.stream().map(Odds.Bet::edit).toList(), sweep)
        .map(judge::ask)
        .filter(Judge.Answer::accepted)
        .isPresent()) {
      streaks.put(pass, 0);
      odds.succeeded(pass);
      return true;
    }
    if (batch.size() > 1) {
      odds.failedTogether(pass, batch);
      return false;
    }
    boolean asked = judge.calls() > calls;
    streaks.addToValue(pass, asked ? 1 : 0);
    Edit edit = batch.get(0).edit();
    // A failure with the sweep counts as old already. If nothing was swept, its retry is cached.
    odds.failedAlone(pass, edit, judge.generation() - (sweep ? 1 : 0));
    if (asked && edit.removes() >= 0) {
      knowledge.markNeeded(edit.removes());
      proposed.clear();
    }
    return false;
  }

  private Optional<Proposal> candidate(String pass, List<Edit> batch, boolean sweep) {
    return warnings.guard(pass, () -> build(pass, batch, sweep), Optional.empty());
  }

  private Optional<Proposal> build(String pass, List<Edit> batch, boolean sweep) {
    Program program = judge.best();
    return Rewriter.apply(program, batch.stream().flatMap(edit -> edit.changes().stream()).toList())
        .map(
            edited -> {
              Sweep.Result swept =
                  sweep
                      ? Sweep.all(program, edited, knowledge)
                      : new Sweep.Result(
                          Sweep.definitions(program, edited, knowledge), Tag.PRESERVE);
              Tag tag = batch.stream().map(Edit::tag).reduce(swept.tag(), Tag::weakest);
              return new Proposal(
                  swept.program(),
                  pass,
                  batch.stream().map(edit -> Source.decode(edit.hypothesis())).toList(),
                  tag);
            });
  }

  private List<Edit> edits(Pass pass) {
    if (!subject.program().equals(judge.best())) {
      subject = new Subject(judge.best(), knowledge);
      proposed.clear();
    }
    return proposed.computeIfAbsent(pass, this::propose);
  }

  private List<Edit> propose(Pass pass) {
    return warnings.guard(
        pass.name(),
        () -> pass.propose(subject).stream().filter(edit -> knowledge.allows(edit.tag())).toList(),
        List.of());
  }
}

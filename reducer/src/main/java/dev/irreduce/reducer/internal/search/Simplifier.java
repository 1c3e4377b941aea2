package dev.irreduce.reducer.internal.search;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Consumer;
import dev.irreduce.reducer.internal.pass.Edit;
import java.util.HashMap;
import dev.irreduce.reducer.internal.repair.Knowledge;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;
import java.util.Optional;
import dev.irreduce.reducer.internal.pass.Pass;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.Source;
import java.util.stream.Stream;
import dev.irreduce.reducer.internal.repair.Subject;
import dev.irreduce.reducer.internal.repair.Sweep;
import dev.irreduce.oracles.Tag;
import static java.util.stream.Collectors.joining;
/**
 * Applies the passes until no single edit survives.
 *
 * <p>Edits that have never failed come first, in the order of the passes, going back to the first
 * pass after each gain. Only when none is left are old failures tried again on the smaller program.
 */
final class Simplifier {
  /** A pass that has failed this many calls in a row waits until the others have nothing to try. */
  private static final int DEMOTION_STREAK = 6;

  private final Judge judge;
  private final Knowledge knowledge;
  private final Odds odds = new Odds();
  private final ObjectIntHashMap<Pass> streaks = new ObjectIntHashMap<>();
  private final Map<Pass, List<Edit>> proposed = new HashMap<>();
  private final Consumer<String> warnings;
  private Subject subject;

  Simplifier(Judge judge, Knowledge knowledge, Consumer<String> warnings) {
    this.judge = judge;
    this.knowledge = knowledge;
    this.warnings = warnings;
    subject = new Subject(judge.best(), knowledge);
  }

  /** Tries all the safe edits of these passes as one candidate. */
  boolean tryTogether(List<Pass> passes) {
    List<Pass> active = passes.stream().filter(pass -> !edits(pass).isEmpty()).toList();
    List<Edit> all = active.stream().flatMap(pass -> edits(pass).stream()).filter(edit -> edit.risk() < 0.1).toList();
    return !all.isEmpty() && attempt(active.stream().map(Pass::name).collect(joining("+")), all, true).accepted();
  }

  /** Runs until every edit has been tried once. */
  void exhaust(List<Pass> passes) {
    while (true) {
      Optional<Pass> next = Stream.concat(passes.stream().filter(pass -> streaks.get(pass) < DEMOTION_STREAK), passes.stream())
          .filter(pass -> !batch(pass).isEmpty()).findFirst();
      if (next.isEmpty()) {
        return;
      }
      work(next.orElseThrow());
    }
  }

  /** Runs until no edit survives on the final program. */
  void reachFixpoint(List<Pass> passes) {
    do {
      exhaust(passes);
    } while (retryUntilGain(passes));
  }

  private List<Edit> batch(Pass pass) {
    List<Edit> edits = edits(pass);
    return streaks.get(pass) >= pass.patience(subject) ? List.of() : odds.nextBatch(pass, edits);
  }

  /** Stays with one pass until it has nothing left to try or is demoted. */
  private void work(Pass pass) {
    boolean demoted = streaks.get(pass) >= DEMOTION_STREAK;
    for (List<Edit> batch = batch(pass); !batch.isEmpty(); batch = batch(pass)) {
      if (test(pass, batch) ? demoted : !demoted && streaks.get(pass) >= DEMOTION_STREAK) {
        return;
      }
    }
  }

  /** Old failures go oldest first, so that a gain does not send the sweep back to its start. */
  private boolean retryUntilGain(List<Pass> passes) {
    record Stale(Pass pass, Edit edit, int generation) {}
    List<Stale> stale = passes.stream().filter(Pass::isRetried)
        .flatMap(pass -> edits(pass).stream().map(edit -> new Stale(pass, edit, odds.failedIn(pass, edit))))
        .filter(entry -> entry.generation() < judge.generation()).sorted(Comparator.comparingInt(Stale::generation)).toList();
    for (Stale entry : stale) {
      if (test(entry.pass(), List.of(entry.edit()))) {
        return true;
      }
    }
    return false;
  }

  private boolean test(Pass pass, List<Edit> batch) {
    int calls = judge.calls();
    boolean gained = attempt(pass.name(), batch, true).accepted();
    if (!gained && batch.size() == 1) {
      // The failure may lie in code that the edit left dead. If nothing was swept, this is cached.
      gained = attempt(pass.name(), batch, false).accepted();
    }
    if (gained) {
      streaks.put(pass, 0);
      return true;
    }
    streaks.addToValue(pass, judge.calls() > calls ? 1 : 0);
    if (batch.size() > 1) {
      odds.failedTogether(pass, batch);
    } else {
      odds.failedAlone(pass, batch.get(0), judge.generation());
      if (judge.calls() > calls && batch.get(0).removes() >= 0) {
        knowledge.markNeeded(batch.get(0).removes());
        proposed.clear();
      }
    }
    return false;
  }

  private Judge.Answer attempt(String pass, List<Edit> batch, boolean sweepOps) {
    Program program = judge.best();
    Program edited = Rewriter.apply(program, batch.stream().flatMap(edit -> edit.changes().stream()).toList()).orElse(null);
    if (edited == null) {
      return new Judge.Answer(Judge.Ruling.UNFIT, null);
    }
    Sweep.Result swept = sweepOps ? Sweep.all(program, edited, knowledge) : new Sweep.Result(Sweep.definitions(program, edited, knowledge), Tag.PRESERVE);
    Tag tag = batch.stream().map(Edit::tag).reduce(swept.tag(), Tag::weakest);
    return judge.ask(new Proposal(swept.program(), pass, batch.stream().map(edit -> Source.decode(edit.hypothesis())).toList(), tag));
  }

  private List<Edit> edits(Pass pass) {
    if (!subject.program().equals(judge.best())) {
      subject = new Subject(judge.best(), knowledge);
      proposed.clear();
    }
    return proposed.computeIfAbsent(pass, this::propose);
  }

  /** A pass that throws costs its candidates, never the run. */
  private List<Edit> propose(Pass pass) {
    try {
      return pass.propose(subject).stream().filter(edit -> knowledge.allows(edit.tag())).toList();
    } catch (RuntimeException bug) {
      warnings.accept("edit " + pass.name() + " failed and was skipped: " + bug + " at " + Arrays.stream(bug.getStackTrace())
          .filter(frame -> frame.getClassName().startsWith("dev.irreduce")).findFirst().map(Object::toString).orElse("an unknown place"));
      return List.of();
    }
  }
}

package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.reducer.Ending;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts questions to the journal, or else to the oracle, within the run's budget. */
public final class Calls {
  private final Workers workers;
  private final Journal journal;
  private final int maxCalls;
  private final Map<Question, List<Attempt>> history = new HashMap<>();

  /** Calls that ran ahead and could not run. They wait until the search itself wants them. */
  private final Set<Query> failed = new HashSet<>();

  private int spent;

  public Calls(Workers workers, Journal journal, int maxCalls) {
    this.workers = workers;
    this.journal = journal;
    this.maxCalls = maxCalls;
  }

  public boolean isRetracing() {
    return journal.isRetracing();
  }

  /** What this text has been answered so far. */
  public List<Attempt> history(Item item) {
    return history.getOrDefault(item.subject(), List.of());
  }

  public @Nullable Outcome foreseen(Query query) {
    return journal.foreseen(query);
  }

  /**
   * Gets one more answer, which counts once it is passed to {@link #record}.
   *
   * @param meanwhile is given the query each time that there is a wait for it
   */
  public Outcome next(Item item, Consumer<Query> meanwhile) {
    Query query = item.query(history(item).size());
    if (journal.isRetracing()) {
      return journal.recall(query.question());
    }
    if (spent >= maxCalls) {
      throw new Stop(Ending.BUDGET_SPENT, "the limit of " + maxCalls + " calls was reached");
    }
    workers.checkTime();
    Outcome known = foreseen(query);
    return known != null ? known : run(query, item, meanwhile);
  }

  /** Starts the next few runs of a text, as far as there are idle jobs. */
  public void repeat(Item item, int runs) {
    IntStream.range(0, runs)
        .forEach(later -> runAhead(item.query(history(item).size() + later), item));
  }

  /** Starts a call that is not yet needed, if there is an idle job and a point in it. */
  public void runAhead(Query query, Item item) {
    if (!workers.isFull()
        && !workers.isRunning(query)
        && foreseen(query) == null
        && !failed.contains(query)) {
      workers.start(query, item);
    }
  }

  /** Runs a text outside the search's own questions, to see whether the oracle works. */
  Outcome check(Item item) {
    workers.checkTime();
    return run(item.query(-1), item, query -> {});
  }

  private Outcome run(Query query, Item item, Consumer<Query> meanwhile) {
    if (!workers.isRunning(query)) {
      meanwhile.accept(query);
    }
    if (!workers.isRunning(query)) {
      workers.start(query, item);
    }
    while (true) {
      Map<Query, Outcome> answers = workers.collect();
      Outcome answer = answers.remove(query);
      answers.forEach(this::keepForLater);
      if (answer != null) {
        return answer;
      }
      meanwhile.accept(query);
      workers.await();
    }
  }

  private void keepForLater(Query query, Outcome outcome) {
    if (outcome.verdict() == Verdict.INCONCLUSIVE) {
      failed.add(query);
    } else {
      journal.foresee(query, outcome);
    }
  }

  public void record(Item item, Outcome outcome, boolean kept) {
    spent += journal.isRetracing() ? 0 : 1;
    Attempt attempt = describe(item, outcome, kept);
    journal.record(attempt, item);
    history.computeIfAbsent(item.subject(), key -> new ArrayList<>()).add(attempt);
  }

  /** The attempt that this would be as the next answer. */
  public Attempt describe(Item item, Outcome outcome, boolean kept) {
    Proposal proposal = item.proposal();
    return new Attempt(
        journal.nextCall(),
        item.query(history(item).size()).question(),
        proposal.pass(),
        proposal.hypothesis(),
        proposal.tag(),
        item.program().ops().size(),
        item.program().source().raw().length(),
        outcome,
        kept);
  }

  /** Takes back the latest rejections. The search must then retrace the journal from its start. */
  void voidStreak() {
    workers.cancelUnless(query -> false);
    history.clear();
    journal.voidStreak();
  }
}

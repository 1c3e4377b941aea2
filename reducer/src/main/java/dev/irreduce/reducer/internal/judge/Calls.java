package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.reducer.Ending;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gets one answer at a time: from the journal if it has one, or else by calling the oracle. */
public final class Calls {
  private final Workers workers;
  private final Journal journal;
  private final int maxCalls;

  /** By {@link Candidate#identity}. */
  private final Map<String, List<Attempt>> history = new HashMap<>();

  /** Calls that ran ahead and gave no answer. They are not repeated until the search needs them. */
  private final Set<CacheKey> failed = new HashSet<>();

  private int spent;

  /** Whether the budget is spent, and the calls now being made only confirm the result. */
  private boolean pastBudget;

  public Calls(Workers workers, Journal journal, int maxCalls) {
    this.workers = workers;
    this.journal = journal;
    this.maxCalls = maxCalls;
  }

  boolean isRetracing() {
    return journal.isRetracing();
  }

  /** The answers that this candidate has had so far. */
  public List<Attempt> history(Candidate candidate) {
    return history.getOrDefault(candidate.identity(), List.of());
  }

  /** The answer of a call that ran ahead of the search, if it has come. */
  public @Nullable Outcome foreseen(CacheKey key) {
    return journal.foreseen(key);
  }

  /**
   * Gets one more answer, which counts once it is passed to {@link #record}.
   *
   * @param meanwhile may start other calls; it is run before each wait for this one
   * @throws Stop if the budget is spent
   */
  Outcome next(Candidate candidate, Consumer<CacheKey> meanwhile) {
    CacheKey key = nextKey(candidate, 0);
    if (journal.isRetracing()) {
      return journal.recall(key);
    }
    if (spent >= maxCalls && !pastBudget) {
      throw new Stop(Ending.BUDGET_SPENT, "the limit of " + maxCalls + " calls was reached");
    }
    workers.checkTime();
    Outcome known = foreseen(key);
    return known != null ? known : run(key, candidate, meanwhile);
  }

  private CacheKey nextKey(Candidate candidate, int skipped) {
    return candidate.key().forAttempt(history(candidate).size() + skipped);
  }

  /** Starts the next few runs of a candidate, as far as there are idle jobs. */
  void repeat(Candidate candidate, int runs) {
    IntStream.range(0, runs).forEach(later -> runAhead(nextKey(candidate, later), candidate));
  }

  /** Starts a call that is not needed yet, if there is an idle job and its answer is unknown. */
  public void runAhead(CacheKey key, Candidate candidate) {
    if (!workers.isFull()
        && !workers.isRunning(key)
        && foreseen(key) == null
        && !failed.contains(key)) {
      workers.start(key, candidate);
    }
  }

  /** Runs a candidate without the journal, to see whether the oracle works. */
  Outcome runUnrecorded(Candidate candidate) {
    workers.checkTime();
    return run(candidate.key().forAttempt(-1), candidate, key -> {});
  }

  private Outcome run(CacheKey key, Candidate candidate, Consumer<CacheKey> meanwhile) {
    if (!workers.isRunning(key)) {
      meanwhile.accept(key);
    }
    if (!workers.isRunning(key)) {
      workers.start(key, candidate);
    }
    while (true) {
      Map<CacheKey, Outcome> answers = workers.collect();
      Outcome answer = answers.remove(key);
      answers.forEach(this::keepForLater);
      if (answer != null) {
        return answer;
      }
      meanwhile.accept(key);
      workers.await();
    }
  }

  private void keepForLater(CacheKey key, Outcome outcome) {
    if (outcome.verdict() == Verdict.INCONCLUSIVE) {
      failed.add(key);
    } else {
      journal.foresee(key, outcome);
    }
  }

  Attempt record(Candidate candidate, Outcome outcome, boolean kept) {
    spent += journal.isRetracing() ? 0 : 1;
    Attempt attempt = describe(candidate, outcome, kept);
    if (kept || !pastBudget) {
      journal.record(attempt, candidate);
    }
    history.computeIfAbsent(candidate.identity(), key -> new ArrayList<>()).add(attempt);
    return attempt;
  }

  /**
   * Allows the few calls that confirm a result after the budget is spent. They stay out of the
   * journal, unless one of them backs up, so that a resumed run goes on as if it had never stopped.
   */
  public void leaveBudget(Duration timeOfACall) {
    pastBudget = true;
    workers.cancelUnless(key -> false);
    workers.grant(timeOfACall.multipliedBy(40).plusSeconds(10));
  }

  /** The attempt that the journal would get if this were the next answer. */
  public Attempt describe(Candidate candidate, Outcome outcome, boolean kept) {
    Proposal proposal = candidate.proposal();
    return new Attempt(
        journal.nextCall(),
        candidate.key().text(),
        candidate.key().expectation(),
        history(candidate).size(),
        proposal.pass(),
        proposal.hypothesis(),
        proposal.tag(),
        proposal.program().ops().size(),
        proposal.program().source().raw().length(),
        kept,
        outcome);
  }

  /** Drops the calls that ran ahead of the search, as the test may have been broken meanwhile. */
  void forgetAnswersAhead() {
    if (!isRetracing()) {
      workers.cancelUnless(key -> false);
      journal.forgetForeseen();
    }
  }

  /** Takes back the latest rejections. The search must then retrace the journal from its start. */
  public void voidLatestRejections() {
    workers.cancelUnless(key -> false);
    history.clear();
    journal.voidLatestRejections();
  }
}

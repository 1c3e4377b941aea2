package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.RetryPolicy;
import dev.irreduce.parser.internal.model.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;

/** Judges given programs side by side, with no search, and journals them as a search would. */
public final class BatchJudge implements AutoCloseable {
  private final Calibrated oracle;
  private final Workers workers;
  private final Calls calls;
  private final Candidate base;
  private final StoreExpectations stores;
  private final List<Candidate> candidates = new ArrayList<>();

  public BatchJudge(Program input, Calibrated oracle, Journal journal, Budget budget) {
    this(input, Candidate.input(input), oracle, journal, budget);
  }

  /** For proposals that change a later step than the input. */
  public BatchJudge(
      Program input, Candidate base, Calibrated oracle, Journal journal, Budget budget) {
    this.oracle = oracle;
    this.base = base;
    workers = new Workers(oracle, Optional.empty(), budget);
    calls = new Calls(workers, journal, Integer.MAX_VALUE);
    stores = new StoreExpectations(input, base.program(), base.expectation());
  }

  /**
   * Judges each proposal as a change to the base. Nothing is in the journal until {@link #record}.
   */
  public List<Outcome> judge(List<Proposal> proposals) throws InterruptedException {
    List<Outcome> outcomes = new ArrayList<>();
    judge(proposals, (outcome, index) -> outcomes.add(outcome));
    return outcomes;
  }

  /** Hands over each outcome as it comes, with the proposal's index for {@link #record}. */
  public void judge(List<Proposal> proposals, ObjIntConsumer<Outcome> answered)
      throws InterruptedException {
    candidates.clear();
    proposals.forEach(each -> candidates.add(candidateFor(each)));
    int tries = RetryPolicy.forACandidate(oracle.rate());
    try {
      for (int index = 0; index < candidates.size(); index++) {
        Candidate candidate = candidates.get(index);
        List<Candidate> rest = candidates.subList(index, candidates.size());
        Outcome first =
            calls.next(
                candidate, awaited -> rest.forEach(each -> calls.runAhead(each.key(), each)));
        answered.accept(
            first.holds() || tries == 1
                ? first
                : RetryPolicy.untilItShows(tries - 1, () -> calls.runUnrecorded(candidate)),
            index);
      }
    } catch (Stop stop) {
      throw new InterruptedException();
    }
  }

  private Candidate candidateFor(Proposal proposal) {
    return base.followedBy(proposal, stores, oracle.tags().contains(Tag.RELAX));
  }

  /** The one of these attempts that has answered a proposal, if any has. */
  public Optional<Attempt> answerAmong(List<Attempt> attempts, Proposal proposal) {
    CacheKey key = candidateFor(proposal).key();
    return attempts.stream()
        .filter(each -> each.answers(key) && each.outcome().verdict() != Verdict.INCONCLUSIVE)
        .findFirst();
  }

  /**
   * Journals the outcome of one of the latest proposals, with the words and tag of {@code
   * described}.
   */
  public Attempt record(int index, Proposal described, Outcome outcome, boolean kept) {
    return calls.record(candidates.get(index).describedAs(described), outcome, kept);
  }

  @Override
  public void close() {
    workers.close();
  }
}

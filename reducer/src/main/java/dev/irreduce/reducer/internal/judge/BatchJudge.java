package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.RetryPolicy;
import dev.irreduce.parser.internal.model.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Judges given programs side by side, with no search, and journals them as a search would. */
public final class BatchJudge implements AutoCloseable {
  private final Calibrated oracle;
  private final Workers workers;
  private final Calls calls;
  private final Candidate input;
  private final StoreExpectations stores;
  private final List<Candidate> candidates = new ArrayList<>();

  public BatchJudge(Program input, Calibrated oracle, Journal journal, Budget budget) {
    this.oracle = oracle;
    this.input = Candidate.input(input);
    workers = new Workers(oracle, Optional.empty(), budget);
    calls = new Calls(workers, journal, Integer.MAX_VALUE);
    stores = new StoreExpectations(input);
  }

  /**
   * Judges each proposal as a change to the input. Nothing is in the journal until {@link #record}.
   */
  public List<Outcome> judge(List<Proposal> proposals) throws InterruptedException {
    boolean judgesRelax = oracle.tags().contains(Tag.RELAX);
    proposals.forEach(each -> candidates.add(input.followedBy(each, stores, judgesRelax)));
    int tries = RetryPolicy.forACandidate(oracle.rate());
    List<Outcome> outcomes = new ArrayList<>();
    try {
      for (Candidate candidate : candidates) {
        List<Candidate> rest = candidates.subList(outcomes.size(), candidates.size());
        Outcome first =
            calls.next(
                candidate, awaited -> rest.forEach(each -> calls.runAhead(each.key(), each)));
        outcomes.add(
            first.holds() || tries == 1
                ? first
                : RetryPolicy.untilItShows(tries - 1, () -> calls.runUnrecorded(candidate)));
      }
    } catch (Stop stop) {
      throw new InterruptedException();
    }
    return outcomes;
  }

  /** Journals the outcome of one of the proposals, with the words and tag of {@code described}. */
  public void record(int index, Proposal described, Outcome outcome, boolean kept) {
    calls.record(candidates.get(index).describedAs(described), outcome, kept);
  }

  @Override
  public void close() {
    workers.close();
  }
}

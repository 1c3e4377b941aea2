package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.search.Requirements;
import dev.irreduce.reducer.internal.search.SearchOptions;
import dev.irreduce.reducer.internal.search.SearchState;
import dev.irreduce.reducer.internal.search.Warnings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs candidates that a person chose side by side, and journals them as a search would. */
public final class BatchJudge implements AutoCloseable {
  private final Workers workers;
  private final Calls calls;
  private final SearchState position;
  private final int tries;
  private final List<Item> items = new ArrayList<>();

  public BatchJudge(Program input, Calibrated oracle, Journal journal, Budget pace) {
    workers = new Workers(oracle, Optional.empty(), pace);
    calls = new Calls(workers, journal, Integer.MAX_VALUE);
    tries = new Reliability(oracle.rate()).tries();
    position =
        new SearchState(
            Item.of(
                new Proposal(input, "input", List.of(), Tag.PRESERVE),
                Claim.UNCHANGED,
                Query.Method.JUDGE),
            new EditPolicy(input, oracle.tags(), false),
            new Requirements(input, SearchOptions.DEFAULT),
            new StoreExpectations(input),
            new Warnings());
  }

  /**
   * Judges each proposal as a change to the input. Nothing is in the journal until {@link #record}.
   */
  public List<Outcome> judge(List<Proposal> proposals) throws InterruptedException {
    proposals.forEach(proposal -> items.add(position.prepare(proposal)));
    List<Outcome> outcomes = new ArrayList<>();
    try {
      for (Item item : items) {
        Outcome outcome =
            calls.next(
                item,
                awaited ->
                    items
                        .subList(outcomes.size(), items.size())
                        .forEach(later -> calls.runAhead(later.query(0), later)));
        for (int run = 1; run < tries && !outcome.holds(); run++) {
          outcome = calls.check(item);
        }
        outcomes.add(outcome);
      }
    } catch (Stop stop) {
      throw new InterruptedException();
    }
    return outcomes;
  }

  /** Journals the outcome of one of the proposals, with the words and tag of {@code described}. */
  public void record(int index, Proposal described, Outcome outcome, boolean kept) {
    Item item = items.get(index);
    calls.record(new Item(described, item.claim(), item.method(), item.subject()), outcome, kept);
  }

  @Override
  public void close() {
    workers.close();
  }
}

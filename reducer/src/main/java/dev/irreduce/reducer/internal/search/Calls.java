package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Program;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts questions to the journal, or else to the oracle, within the run's budget. */
final class Calls {
  private final Oracle oracle;
  private final Journal journal;
  private final SearchOptions options;
  private final Map<Question, List<Outcome>> history = new HashMap<>();
  private final long started = System.nanoTime();
  private int count;

  /** A text with what the oracle is told about it. */
  record Item(
      Proposal proposal, Tag chainTag, String expectation, boolean described, Question question) {
    static Item of(Proposal proposal, Tag chainTag, String expectation, boolean described) {
      Question question =
          new Question(
              Hashes.of(proposal.program().source().bytes()),
              Hashes.of(described ? expectation : expectation + "?"),
              0);
      return new Item(proposal, chainTag, expectation, described, question);
    }

    Program program() {
      return proposal.program();
    }

    /** The same text, run again as a probe. */
    Item as(String pass, String hypothesis) {
      return new Item(
          new Proposal(program(), pass, List.of(hypothesis), Tag.OBSERVE),
          chainTag,
          expectation,
          described,
          question);
    }
  }

  /** One of the oracle's methods. */
  interface Method {
    Outcome apply(Oracle oracle, Candidate candidate) throws InterruptedException;
  }

  Calls(Oracle oracle, Journal journal, SearchOptions options) {
    this.oracle = oracle;
    this.journal = journal;
    this.options = options;
  }

  int count() {
    return count;
  }

  /** What this text has been answered so far. */
  List<Outcome> history(Item item) {
    return history.getOrDefault(item.question(), List.of());
  }

  /** Gets one more answer. It must be passed to {@link #record} before the next. */
  Outcome next(Item item, Method method) {
    checkBudget();
    Outcome known = journal.answers().get(nextQuestion(item));
    if (known != null) {
      return known;
    }
    long start = System.nanoTime();
    try {
      Outcome outcome =
          method.apply(
              oracle,
              new Candidate(
                  item.program().source().bytes(),
                  item.chainTag(),
                  item.expectation(),
                  item.described()));
      return !outcome.time().isZero()
          ? outcome
          : new Outcome(
              outcome.verdict(),
              outcome.signature(),
              outcome.diagnostics(),
              outcome.exitStatus(),
              Duration.ofNanos(System.nanoTime() - start));
    } catch (InterruptedException e) {
      throw Stop.interrupted();
    }
  }

  void record(Item item, Outcome outcome, boolean kept) {
    Proposal proposal = item.proposal();
    journal.record(
        new Attempt(
            ++count,
            nextQuestion(item),
            proposal.pass(),
            proposal.hypothesis(),
            proposal.tag(),
            item.program().ops().size(),
            item.program().source().raw().length(),
            outcome,
            kept),
        proposal);
    history.computeIfAbsent(item.question(), key -> new ArrayList<>()).add(outcome);
    if (outcome.verdict() == Verdict.INCONCLUSIVE) {
      throw new Stop(Search.Ending.ORACLE_FAILED, outcome.signature());
    }
  }

  private Question nextQuestion(Item item) {
    return new Question(
        item.question().text(), item.question().expectation(), history(item).size());
  }

  private void checkBudget() {
    if (count >= options.maxCalls()) {
      throw new Stop(
          Search.Ending.BUDGET_SPENT, "the limit of " + options.maxCalls() + " calls was reached");
    }
    if (options
        .maxTime()
        .filter(limit -> Duration.ofNanos(System.nanoTime() - started).compareTo(limit) > 0)
        .isPresent()) {
      throw new Stop(Search.Ending.BUDGET_SPENT, "the time limit was reached");
    }
    if (Thread.interrupted()) {
      throw Stop.interrupted();
    }
  }
}

package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Program;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Owns the best program, and stands between the search and the oracle. */
final class Judge {
  private final Oracle oracle;
  private final Journal journal;
  private final SearchOptions options;
  private final Requirements requirements;
  private final Expectations expectations;
  private final Map<Question, Outcome> asked = new HashMap<>();
  private final long started = System.nanoTime();
  private Function<Program, Optional<Outcome>> screen = program -> Optional.empty();
  private Program best;
  private Size bestSize;
  private Tag bestTag = Tag.PRESERVE;
  private int generation;

  /** What became of a proposal. */
  enum Ruling {
    ACCEPTED,
    /** The oracle said no, now or earlier. */
    REJECTED,
    /** Not shown to the oracle, as it is no simpler than the best. */
    NO_GAIN,
    /** Not shown to the oracle, as it is malformed or breaks a limit. */
    UNFIT
  }

  /** A ruling, and the oracle's answer if it had a say. */
  record Answer(Ruling ruling, @Nullable Outcome outcome) {
    boolean accepted() {
      return ruling == Ruling.ACCEPTED;
    }
  }

  Judge(Program input, Oracle oracle, Journal journal, SearchOptions options) {
    this.oracle = oracle;
    this.journal = journal;
    this.options = options;
    requirements = new Requirements(input, options);
    expectations = new Expectations(input);
    best = input;
    bestSize = new Size(input);
  }

  Program best() {
    return best;
  }

  /** The weakest tag in the chain that led to the best program. */
  Tag bestTag() {
    return bestTag;
  }

  /** Counts the gains that changed the program's structure. */
  int generation() {
    return generation;
  }

  int calls() {
    return asked.size();
  }

  Requirements requirements() {
    return requirements;
  }

  /** Installs a cheap check that may reject a candidate in the oracle's place. */
  void screenWith(Function<Program, Optional<Outcome>> check) {
    screen = check;
  }

  Answer ask(Proposal proposal) {
    Program program = proposal.program();
    if (!oracle.tags().contains(proposal.tag()) || !requirements.areMetBy(program, best)) {
      return new Answer(Ruling.UNFIT, null);
    }
    Size size = new Size(program);
    if (!size.isSimplerThan(bestSize)) {
      return new Answer(Ruling.NO_GAIN, null);
    }
    byte[] bytes = program.source().bytes();
    String expectation = expectations.of(program);
    Question question = new Question(Hashes.of(bytes), Hashes.of(expectation), 0);
    Outcome earlier = asked.get(question);
    if (earlier != null) {
      return new Answer(Ruling.REJECTED, earlier);
    }
    checkBudget();
    Outcome outcome = journal.answers().get(question);
    if (outcome == null) {
      outcome =
          screen
              .apply(program)
              .orElseGet(
                  () -> call(new Candidate(bytes, bestTag.weakest(proposal.tag()), expectation)));
    }
    asked.put(question, outcome);
    journal.record(
        new Attempt(
            calls(),
            question,
            proposal.pass(),
            proposal.hypothesis(),
            proposal.tag(),
            program.ops().size(),
            bytes.length,
            outcome,
            outcome.holds()),
        proposal);
    if (outcome.verdict() == Verdict.INCONCLUSIVE) {
      throw new Stop(Search.Ending.ORACLE_FAILED, outcome.signature());
    }
    if (outcome.holds()) {
      generation += size.isSmallerInStructure(bestSize) ? 1 : 0;
      best = program;
      bestSize = size;
      bestTag = bestTag.weakest(proposal.tag());
    }
    return new Answer(outcome.holds() ? Ruling.ACCEPTED : Ruling.REJECTED, outcome);
  }

  private void checkBudget() {
    if (calls() >= options.maxCalls()) {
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

  private Outcome call(Candidate candidate) {
    long start = System.nanoTime();
    try {
      Outcome outcome = oracle.judge(candidate);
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
}

package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.Rate;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.Calls;
import dev.irreduce.reducer.internal.judge.Item;
import dev.irreduce.reducer.internal.judge.Outages;
import dev.irreduce.reducer.internal.judge.Query;
import dev.irreduce.reducer.internal.judge.Question;
import dev.irreduce.reducer.internal.judge.Reliability;
import dev.irreduce.reducer.internal.judge.Stop;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Puts a plan's proposals to the oracle, and decides what its answers mean. */
final class Judge {
  /**
   * After this many rejections in a row, and each doubling of that, the best program is run again.
   */
  private static final int SUSPICIOUS_STREAK = 16;

  private static final int FIRST_SAMPLES = 3;
  private static final int FLAKY_SAMPLES = 20;

  /** A program is given up after this many misses, or twice the usual tries if that is more. */
  private static final int LEAST_MISSES = 12;

  /** A candidate on which a working oracle cannot run this many times is passed over. */
  private static final int MOST_BLANKS = 3;

  private static final double WEAKENED = 0.6;

  private final Calls calls;
  private final Outages outages;
  private final Reliability reliability;
  private final Lookahead lookahead;
  private final double leastShare;

  /** The accepted texts before the best, the latest first. */
  private final Deque<Supplier<Item>> chain = new ArrayDeque<>();

  private final Set<Question> abandoned = new HashSet<>();
  private Item best;
  private int streak;

  Judge(
      Item start,
      Calls calls,
      Outages outages,
      Reliability reliability,
      Lookahead lookahead,
      double leastShare) {
    best = start;
    this.calls = calls;
    this.outages = outages;
    this.reliability = reliability;
    this.lookahead = lookahead;
    this.leastShare = leastShare;
  }

  Item best() {
    return best;
  }

  Rate rate() {
    return reliability.rate();
  }

  /** Runs a plan that stands at the best program to its end. */
  void run(Plan plan) {
    try {
      for (Optional<Stage.Move> move = plan.next(); move.isPresent(); move = plan.next()) {
        Stage.Move made = move.orElseThrow();
        plan.hear(plan.position.objection(made.proposal()).orElseGet(() -> ask(plan, made)));
      }
    } finally {
      lookahead.forget();
    }
  }

  private Answer ask(Plan plan, Stage.Move move) {
    Item item = plan.position.prepare(move.proposal());

    boolean open = item.isProbe() || (!abandoned.contains(item.subject()) && isOpen(item));
    boolean accepted = false;
    if (open) {
      lookahead.asking(plan, item, move.chance());
      if (item.isProbe()) {
        calls.record(item, next(item, lookahead::fill), false);
      } else {
        accepted = tryUntilItShows(item);
      }
      lookahead.heard(accepted);
      plan.position.asked++;
    }
    List<Attempt> history = calls.history(item);
    Attempt last = history.isEmpty() ? null : history.get(history.size() - 1);
    if (last != null && last.outcome().verdict() == Verdict.INCONCLUSIVE) {
      plan.position.warnings.add(
          "the oracle could not run on some candidates, though it ran on others; they were passed"
              + " over");
    }
    if (accepted) {
      chain.push(best.shelved());
      best = item;
      plan.position.moveTo(item);
      streak = 0;
    } else if (open && ++streak >= SUSPICIOUS_STREAK && Integer.bitCount(streak) == 1) {
      recheck(Query.Method.JUDGE);
    }
    return new Answer(accepted ? Answer.Ruling.ACCEPTED : Answer.Ruling.REJECTED, last, open);
  }

  /** Whether another run could change what is known of a candidate. */
  private boolean isOpen(Item item) {
    List<Attempt> history = calls.history(item);
    return history.size() < reliability.tries() * Math.min(hits(history) + 1, 2)
        && history.stream()
            .map(attempt -> attempt.outcome().verdict())
            .noneMatch(verdict -> verdict == Verdict.INVALID || verdict == Verdict.INCONCLUSIVE);
  }

  private static long hits(List<Attempt> attempts) {
    return attempts.stream().filter(attempt -> attempt.outcome().holds()).count();
  }

  /** A hit that comes late must be repeated, and then counts only if it is frequent enough. */
  private boolean tryUntilItShows(Item item) {
    boolean keep = false;
    while (!keep && isOpen(item)) {
      Outcome outcome = next(item, lookahead::fill);
      int run = calls.history(item).size() + 1;
      long hits = hits(calls.history(item)) + 1;
      double share = hits / (double) run / rate().share();
      keep = outcome.holds() && (hits == 1 ? !reliability.isLate(run) : share >= leastShare);
      calls.record(
          item,
          keep && hits > 1 && share < WEAKENED
              ? new Outcome(
                  Verdict.WEAKENS,
                  outcome.signature(),
                  outcome.diagnostics(),
                  outcome.exitStatus(),
                  outcome.time())
              : outcome,
          keep);
    }
    return keep;
  }

  /** One more answer. It is inconclusive only if that is the candidate's doing. */
  private Outcome next(Item item, Consumer<Query> meanwhile) {
    Outcome outcome = calls.next(item, meanwhile);
    for (int blanks = 1;
        outcome.verdict() == Verdict.INCONCLUSIVE && !calls.isRetracing() && blanks < MOST_BLANKS;
        blanks++) {
      outages.awaitAnswer(best);
      outcome = calls.next(item, meanwhile);
    }
    return outcome;
  }

  /** Runs the best program until the failure's rate is known well enough. */
  void measure() {
    Item probe = best.as("recheck", "the failure shows every time", Query.Method.JUDGE);
    while (samplesWanted() > 0) {
      Outcome outcome = next(probe, awaited -> calls.repeat(probe, samplesWanted()));
      calls.record(probe, outcome, false);
      reliability.observe(outcome.holds() ? 1 : 0, 1);
    }
  }

  private int samplesWanted() {
    return (rate().isSteady() ? FIRST_SAMPLES : FLAKY_SAMPLES) - rate().runs();
  }

  /**
   * Runs the best program again, and backs up the chain if it has lost the failure.
   *
   * @throws Restart if it backed up, or found that rejections have been too hasty
   * @throws Outages.Silence if the fault is the oracle's
   */
  void recheck(Query.Method how) {
    int tries = reliability.tries();
    Item standing = best;
    boolean backedUp = false;
    while (!reproduces(standing, how, backedUp)) {
      if (!calls.isRetracing()) {
        outages.requireFailure(mostMisses());
      }
      if (chain.isEmpty()) {
        throw new Stop(
            Ending.ORACLE_FAILED, "the input's failure does not stand up to confirmation");
      }
      abandoned.add(standing.subject());
      standing = chain.pop().get();
      backedUp = true;
    }
    best = standing;
    measure();
    if (backedUp || reliability.tries() >= tries * 1.5) {
      streak = 0;
      throw new Restart();
    }
  }

  private boolean reproduces(Item item, Query.Method how, boolean backingUp) {
    Item probe =
        backingUp
            ? item.as("back-up", "later steps lost the failure, and this one has it", how)
            : item.as("recheck", "the best result still fails", how);
    for (int run = 1; run <= mostMisses(); run++) {
      int wanted = run == 1 ? 1 : mostMisses() - run + 1;
      Outcome outcome = next(probe, awaited -> calls.repeat(probe, wanted));
      if (!outcome.holds() && run == 1 && !backingUp && rate().isSteady() && !calls.isRetracing()) {
        outages.suspect(probe);
      }
      calls.record(probe, outcome, backingUp && outcome.holds());
      if (outcome.holds()) {
        reliability.observe(1, run);
        return true;
      }
    }
    return false;
  }

  private int mostMisses() {
    return Math.max(LEAST_MISSES, 2 * reliability.tries());
  }
}

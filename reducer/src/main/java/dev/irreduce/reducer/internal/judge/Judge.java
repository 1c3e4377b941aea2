package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.Rate;
import dev.irreduce.oracles.internal.oracle.RetryPolicy;
import dev.irreduce.reducer.Ending;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Decides whether a candidate becomes the best program. It runs a candidate again if the failure is
 * flaky, and returns to an earlier program if the best one turns out to have lost the failure.
 */
public final class Judge {
  /**
   * After this many rejections in a row, and each doubling of that, the best program is run again.
   */
  private static final int SUSPICIOUS_STREAK = 16;

  /** A candidate on which a working oracle gives no answer this many times is passed over. */
  private static final int MOST_INCONCLUSIVE = 3;

  /** Below this share of the usual rate, a kept candidate is recorded as weakening the failure. */
  private static final double WEAKENED = 0.6;

  private final Calls calls;
  private final Outages outages;
  private final double leastShare;

  final AcceptedSteps steps;

  /** The identities of candidates that were accepted, and later found not to fail. */
  private final Set<String> abandoned = new HashSet<>();

  private Rate rate;
  private int asked;
  private int restarts;
  private int streak;
  private boolean recheckDue;

  /** Whether a text has both passed and failed while the failure was thought to be steady. */
  private boolean provedFlaky;

  /** What came of a check of the best program. */
  public enum Recheck {
    /** Nothing is wrong. */
    CONFIRMED,
    /**
     * Earlier answers cannot be trusted: it had lost the failure or its cause, or the failure is
     * rarer than was thought. The stages must start again from {@link #best}.
     */
    RESTART,
    /** The oracle has been saying no to everything; see {@link Outages#recover}. */
    OUTAGE;

    /** Makes another check if this one found nothing. */
    public Recheck then(Supplier<Recheck> next) {
      return this == CONFIRMED ? next.get() : this;
    }
  }

  /**
   * A judge whose best program is the start.
   *
   * @param leastShare how often a flaky failure must still show, as a share of how often it did
   */
  public Judge(
      Candidate start,
      Outcome outcome,
      Rate rate,
      Calls calls,
      Outages outages,
      double leastShare) {
    steps = new AcceptedSteps(start, outcome);
    this.rate = rate;
    this.calls = calls;
    this.outages = outages;
    this.leastShare = leastShare;
  }

  public Candidate best() {
    return steps.best();
  }

  /** What the oracle said when it accepted the best. */
  public Outcome bestOutcome() {
    return steps.outcome();
  }

  /** How many of the stages' candidates have needed a call. */
  public int asked() {
    return asked;
  }

  /** How often a rerun has sent the search back. */
  public int restarts() {
    return restarts;
  }

  /** How often the failure shows on programs that have it. */
  public Rate rate() {
    return rate;
  }

  /** How often a candidate is run before it is rejected. */
  public int tries() {
    return RetryPolicy.forACandidate(rate);
  }

  /**
   * Answers from the cache, or else calls the oracle and records that in the journal.
   *
   * @param meanwhile see {@link Calls#next}
   */
  public Answer ask(Candidate candidate, Consumer<CacheKey> meanwhile) {
    boolean needsACall = needsACall(candidate);
    boolean accepted = false;
    if (candidate.isProbe()) {
      calls.record(candidate, answerTo(candidate, meanwhile), false);
    } else if (needsACall) {
      accepted = tryUntilItShows(candidate, meanwhile);
    }
    List<Attempt> history = calls.history(candidate);
    asked += needsACall ? 1 : 0;
    if (accepted) {
      steps.add(candidate, history.get(history.size() - 1).outcome());
      streak = 0;
      provedFlaky |= rate.isSteady() && candidate.isConfirming() && history.size() > 1;
    } else if (needsACall) {
      recheckDue = ++streak >= SUSPICIOUS_STREAK && Integer.bitCount(streak) == 1;
    }
    return new Answer(
        accepted ? Answer.Ruling.ACCEPTED : Answer.Ruling.REJECTED,
        history.isEmpty() ? null : history.get(history.size() - 1),
        needsACall);
  }

  /** Runs a probe that no stage proposed, and records it. */
  Attempt probe(Candidate probe) {
    return calls.record(probe, answerTo(probe, awaited -> {}), false);
  }

  /** The same for a probe that must get an answer. While it cannot run, the search waits. */
  Attempt insistOn(Candidate probe) {
    return calls.record(probe, answerTo(probe, probe, awaited -> {}), false);
  }

  /** Returns to an earlier step. That is recorded as a step, with the answer that it had then. */
  void backUp(int index, String why) {
    if (index < steps.last()) {
      steps.returnTo(index);
      recordReturn(why);
    }
  }

  /** Makes a candidate that was accepted earlier the best again, as the next step. */
  public void jumpTo(Candidate earlier, Outcome outcome, String why) {
    steps.add(earlier, outcome);
    recordReturn(why);
  }

  private void recordReturn(String why) {
    calls.record(best().asProbe("back-up", why), steps.outcome(), true);
    streak = 0;
  }

  /** Whether {@link #ask} would call the oracle. */
  public boolean needsACall(Candidate candidate) {
    return candidate.isProbe()
        || (!abandoned.contains(candidate.identity()) && isUndecided(candidate));
  }

  /**
   * Whether another run could change the verdict. A late first hit earns twice the tries. Tidying
   * gets at least two: it changes only names and layout, so a miss suggests a flaky failure.
   */
  private boolean isUndecided(Candidate candidate) {
    List<Attempt> history = calls.history(candidate);
    long allowed = tries() * Math.min(hits(history) + 1, 2);
    return history.size() < Math.max(allowed, candidate.isConfirming() ? 2 : 1)
        && history.stream()
            .map(attempt -> attempt.outcome().verdict())
            .noneMatch(verdict -> verdict == Verdict.INVALID || verdict == Verdict.INCONCLUSIVE);
  }

  private static long hits(List<Attempt> attempts) {
    return attempts.stream().filter(attempt -> attempt.outcome().holds()).count();
  }

  /**
   * Runs a candidate until it is accepted or has had its tries. If its first hit comes late, the
   * failure may have become rare. It then needs more hits, at a rate near enough to the usual one.
   */
  private boolean tryUntilItShows(Candidate candidate, Consumer<CacheKey> meanwhile) {
    boolean keep = false;
    while (!keep && isUndecided(candidate)) {
      Outcome outcome = answerTo(candidate, meanwhile);
      int run = calls.history(candidate).size() + 1;
      long hits = hits(calls.history(candidate)) + 1;
      double share = hits / (double) run / rate.share();
      keep = outcome.holds() && (hits == 1 ? !RetryPolicy.isLate(rate, run) : share >= leastShare);
      calls.record(
          candidate, keep && hits > 1 && share < WEAKENED ? weakened(outcome) : outcome, keep);
    }
    return keep;
  }

  private static Outcome weakened(Outcome hit) {
    return new Outcome(
        Verdict.WEAKENS, hit.signature(), hit.diagnostics(), hit.exitStatus(), hit.time());
  }

  /**
   * Gets one answer. If the oracle could not run, this waits until it runs on the best program, and
   * asks again. So an inconclusive outcome means that the oracle works, but not on this candidate.
   */
  private Outcome answerTo(Candidate candidate, Consumer<CacheKey> meanwhile) {
    return answerTo(candidate, best(), meanwhile);
  }

  private Outcome answerTo(Candidate candidate, Candidate known, Consumer<CacheKey> meanwhile) {
    Outcome outcome = calls.next(candidate, meanwhile);
    for (int run = 1;
        outcome.verdict() == Verdict.INCONCLUSIVE
            && !calls.isRetracing()
            && run < MOST_INCONCLUSIVE;
        run++) {
      outages.awaitAnswer(known);
      outcome = calls.next(candidate, meanwhile);
    }
    return outcome;
  }

  /** Runs the best program until the failure's rate is known well enough. */
  public void measureRate() {
    Candidate probe =
        best().asProbe("recheck", "the failure shows every time").askedBy(CacheKey.Method.JUDGE);
    while (samplesWanted() > 0) {
      Outcome outcome = answerTo(probe, awaited -> calls.repeat(probe, samplesWanted()));
      calls.record(probe, outcome, false);
      rate = rate.plus(outcome.holds() ? 1 : 0, 1);
    }
  }

  private int samplesWanted() {
    return (rate.isSteady() ? RetryPolicy.SAMPLES : RetryPolicy.FLAKY_SAMPLES) - rate.runs();
  }

  /** Runs the best program again if so many rejections have come in a row that they look wrong. */
  public Recheck recheckIfDue() {
    return recheckDue ? recheck(CacheKey.Method.JUDGE) : Recheck.CONFIRMED;
  }

  /** Confirms the best program, unless the call that accepted it has done so. */
  public Recheck confirm() {
    if (provedFlaky) {
      provedFlaky = false;
      rate = rate.plus(1, 2);
      measureRate();
      restarts++;
      return Recheck.RESTART;
    }
    return best().isConfirming() && rate.isSteady()
        ? Recheck.CONFIRMED
        : recheck(CacheKey.Method.CONFIRM);
  }

  /** Runs the best program again. If it has lost the failure, returns to the latest that has it. */
  private Recheck recheck(CacheKey.Method how) {
    recheckDue = false;
    int triesBefore = tries();
    int standing = steps.last();
    Recheck found =
        rerun(best().asProbe("recheck", "the best result still fails").askedBy(how), false);
    while (found == Recheck.RESTART) {
      if (!calls.isRetracing() && !outages.startStillFails(RetryPolicy.forTheBest(rate))) {
        return Recheck.OUTAGE;
      }
      if (standing == 0) {
        throw new Stop(
            Ending.ORACLE_FAILED, "the input's failure does not stand up to confirmation");
      }
      abandoned.add(steps.get(standing--).identity());
      String hypothesis = "later steps lost the failure, and this one has it";
      found = rerun(steps.get(standing).asProbe("back-up", hypothesis).askedBy(how), true);
    }
    if (found == Recheck.OUTAGE) {
      return found;
    }
    boolean backedUp = standing < steps.last();
    steps.returnTo(standing);
    measureRate();
    if (backedUp || tries() >= triesBefore * 1.5) {
      streak = 0;
      restarts++;
      return Recheck.RESTART;
    }
    return Recheck.CONFIRMED;
  }

  /**
   * Runs a program that was accepted earlier. {@code RESTART} means that it has lost the failure.
   */
  private Recheck rerun(Candidate probe, boolean backingUp) {
    int most = RetryPolicy.forTheBest(rate);
    for (int run = 1; run <= most; run++) {
      int wanted = run == 1 ? 1 : most - run + 1;
      Outcome outcome = answerTo(probe, awaited -> calls.repeat(probe, wanted));
      boolean firstMissEver = !outcome.holds() && run == 1 && !backingUp && rate.isSteady();
      if (firstMissEver && !calls.isRetracing() && outages.explainsMiss(probe)) {
        return Recheck.OUTAGE;
      }
      calls.record(probe, outcome, backingUp && outcome.holds());
      if (outcome.holds()) {
        rate = rate.plus(1, run);
        return Recheck.CONFIRMED;
      }
    }
    return Recheck.RESTART;
  }
}

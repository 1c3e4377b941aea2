package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.reducer.Ending;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Every answer of the oracle, in order. It is also the cache, and the way that a run is resumed: a
 * search that is given an earlier run's attempts asks the same questions again, gets the recorded
 * answers without a call, and then goes on. This is called <em>retracing</em>.
 */
public final class Journal {
  private final List<Attempt> attempts;
  private final Map<CacheKey, Outcome> foreseen;
  private final int callsBefore;
  private final List<Listener> listeners = new ArrayList<>();

  /** How many of the attempts the search has been through. */
  private int position;

  private boolean diverged;

  /** Hears of each event, in order, before the search goes on. */
  @FunctionalInterface
  public interface Listener {
    /** A call has been answered. */
    void attempted(Attempt attempt, Proposal proposal);

    /** The search has retraced an attempt that an earlier run made. */
    default void retraced(Attempt attempt, Proposal proposal) {}

    /** The attempt that was just made or retraced gave a new best program. */
    default void kept(Attempt attempt, Candidate candidate) {}

    /** A call that ran ahead of the search has been answered. */
    default void foresaw(CacheKey key, Outcome outcome) {}

    /**
     * The oracle was broken, so the attempts from this call on and all foreseen answers are void.
     */
    default void voided(int firstCall) {}
  }

  public Journal() {
    this(List.of(), Map.of(), 0);
  }

  /**
   * A journal to be retraced.
   *
   * @param callsBefore how many calls were made before the first of these attempts
   */
  public Journal(List<Attempt> attempts, Map<CacheKey, Outcome> foreseen, int callsBefore) {
    this.attempts = new ArrayList<>(attempts);
    this.foreseen = new HashMap<>(foreseen);
    this.callsBefore = callsBefore;
  }

  public void listen(Listener listener) {
    listeners.add(listener);
  }

  public List<Attempt> attempts() {
    return Collections.unmodifiableList(attempts);
  }

  /**
   * Whether the search stopped because it asked something else than the recorded one did, as
   * another release may. Its result is then of no use, and a new search must start from the best
   * step.
   */
  public boolean hasDiverged() {
    return diverged;
  }

  boolean isRetracing() {
    return position < attempts.size();
  }

  int nextCall() {
    return callsBefore + position + 1;
  }

  /** While retracing, the next recorded answer. */
  Outcome recall(CacheKey key) {
    Attempt attempt = attempts.get(position);
    requireSameCourse(attempt.answers(key));
    return attempt.outcome();
  }

  void record(Attempt attempt, Candidate candidate) {
    if (isRetracing()) {
      requireSameCourse(attempts.get(position).kept() == attempt.kept());
      listeners.forEach(listener -> listener.retraced(attempt, candidate.proposal()));
    } else {
      attempts.add(attempt);
      listeners.forEach(listener -> listener.attempted(attempt, candidate.proposal()));
    }
    position++;
    if (attempt.kept()) {
      listeners.forEach(listener -> listener.kept(attempt, candidate));
    }
  }

  /** Checks that a search which has ended has been through every attempt. */
  public void requireRetraced() {
    requireSameCourse(!isRetracing());
  }

  private void requireSameCourse(boolean same) {
    if (!same) {
      diverged = true;
      throw new Stop(Ending.INTERRUPTED, "the search does not retrace the journal");
    }
  }

  @Nullable Outcome foreseen(CacheKey key) {
    return foreseen.get(key);
  }

  void foresee(CacheKey key, Outcome outcome) {
    foreseen.put(key, outcome);
    listeners.forEach(listener -> listener.foresaw(key, outcome));
  }

  /** Forgets the answers since the failure last showed, and goes back to the first attempt. */
  void voidLatestRejections() {
    while (!attempts.isEmpty() && !attempts.get(attempts.size() - 1).outcome().holds()) {
      attempts.remove(attempts.size() - 1);
    }
    position = 0;
    forgetForeseen();
  }

  void forgetForeseen() {
    foreseen.clear();
    listeners.forEach(listener -> listener.voided(callsBefore + attempts.size() + 1));
  }
}

package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Outcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the oracle has said, in order. It is also the cache: a search that is given an
 * earlier run's attempts retraces that run without a call, and then goes on.
 */
public final class Journal {
  private final List<Attempt> attempts;
  private final Map<Query, Outcome> foreseen;
  private final int callsBefore;
  private final List<Listener> listeners = new ArrayList<>();

  /** How many of the attempts the search has been through. */
  private int position;

  /** Hears of each event, in order, before the search goes on. */
  @FunctionalInterface
  public interface Listener {
    /** A call has been answered. */
    void attempted(Attempt attempt, Proposal proposal);

    /** The search has come by an attempt that was made earlier. */
    default void retraced(Attempt attempt, Proposal proposal) {}

    /** The attempt that was just made or retraced gave a new best program. */
    default void kept(Attempt attempt, Proposal proposal, Claim claim) {}

    /** A call that ran ahead of the search has been answered. */
    default void foresaw(Query query, Outcome outcome) {}

    /** The attempts from this call on, and all foreseen answers, are no evidence after all. */
    default void voided(int firstCall) {}
  }

  /** The search asks something else than the earlier run did, so it is another version's. */
  public static final class Diverged extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Diverged() {
      super("the search does not retrace the journal", null, false, false);
    }
  }

  public Journal() {
    this(List.of(), Map.of(), 0);
  }

  /**
   * A journal to be retraced.
   *
   * @param callsBefore how many calls were made before the first of these
   */
  public Journal(List<Attempt> attempts, Map<Query, Outcome> foreseen, int callsBefore) {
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

  boolean isRetracing() {
    return position < attempts.size();
  }

  int nextCall() {
    return callsBefore + position + 1;
  }

  /** While retracing, the answer that the next question got. */
  Outcome recall(Question question) {
    Attempt attempt = attempts.get(position);
    if (!attempt.question().equals(question)) {
      throw new Diverged();
    }
    return attempt.outcome();
  }

  void record(Attempt attempt, Item item) {
    if (!isRetracing()) {
      attempts.add(attempt);
      listeners.forEach(listener -> listener.attempted(attempt, item.proposal()));
    } else if (attempts.get(position).kept() == attempt.kept()) {
      listeners.forEach(listener -> listener.retraced(attempt, item.proposal()));
    } else {
      throw new Diverged();
    }
    position++;
    if (attempt.kept()) {
      listeners.forEach(listener -> listener.kept(attempt, item.proposal(), item.claim()));
    }
  }

  /** Checks that a search which has ended has been through every attempt. */
  public void requireRetraced() {
    if (isRetracing()) {
      throw new Diverged();
    }
  }

  @Nullable Outcome foreseen(Query query) {
    return foreseen.get(query);
  }

  void foresee(Query query, Outcome outcome) {
    foreseen.put(query, outcome);
    listeners.forEach(listener -> listener.foresaw(query, outcome));
  }

  /** Forgets what was said since the failure last showed, and goes back to the beginning. */
  void voidStreak() {
    while (!attempts.isEmpty() && !attempts.get(attempts.size() - 1).outcome().holds()) {
      attempts.remove(attempts.size() - 1);
    }
    foreseen.clear();
    position = 0;
    listeners.forEach(listener -> listener.voided(callsBefore + attempts.size() + 1));
  }
}

package dev.irreduce.reducer.internal.search;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Everything that the oracle has said. It is also the cache: a search given an earlier run's
 * answers retraces that run without a call.
 */
public final class Journal {
  private final Map<Question, Outcome> answers;
  private final List<Attempt> attempts = new ArrayList<>();
  private final List<Listener> listeners = new ArrayList<>();

  /** Hears of each attempt, in order, before the search goes on. */
  @FunctionalInterface
  public interface Listener {
    void attempted(Attempt attempt, Proposal proposal);
  }

  public Journal() {
    this(Map.of());
  }

  /** A journal that already knows these answers. */
  public Journal(Map<Question, Outcome> known) {
    answers = new HashMap<>(known);
  }

  public void listen(Listener listener) {
    listeners.add(listener);
  }

  public List<Attempt> attempts() {
    return Collections.unmodifiableList(attempts);
  }

  public Map<Question, Outcome> answers() {
    return Collections.unmodifiableMap(answers);
  }

  void record(Attempt attempt, Proposal proposal) {
    if (attempt.outcome().verdict() != Verdict.INCONCLUSIVE) {
      answers.put(attempt.question(), attempt.outcome());
    }
    attempts.add(attempt);
    listeners.forEach(listener -> listener.attempted(attempt, proposal));
  }
}

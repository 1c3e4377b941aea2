package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The candidates that lead from the start of a search to its best program. The start has index 0.
 */
final class AcceptedSteps {
  /** With the outcome that had it accepted. Only its text is held, as there may be many. */
  private record Shelved(Supplier<Candidate> candidate, Outcome outcome) {}

  private final List<Shelved> earlier = new ArrayList<>();
  private Candidate best;
  private Outcome outcome;

  AcceptedSteps(Candidate start, Outcome outcome) {
    best = start;
    this.outcome = outcome;
  }

  Candidate best() {
    return best;
  }

  /** What the oracle said when it accepted the best. */
  Outcome outcome() {
    return outcome;
  }

  /** The index of the best. */
  int last() {
    return earlier.size();
  }

  Candidate get(int index) {
    return index == last() ? best : earlier.get(index).candidate().get();
  }

  void add(Candidate accepted, Outcome hit) {
    earlier.add(new Shelved(best.shelved(), outcome));
    best = accepted;
    outcome = hit;
  }

  /** Drops the steps after this one. */
  void returnTo(int index) {
    if (index < last()) {
      best = get(index);
      outcome = earlier.get(index).outcome();
      earlier.subList(index, earlier.size()).clear();
    }
  }
}

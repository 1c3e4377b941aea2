package dev.irreduce.reducer.internal.search;

import dev.irreduce.reducer.internal.judge.Proposal;
import java.util.List;
import java.util.Optional;

/** Makes a fixed series of proposals, each from the best program at its turn. */
public final class FixedStage implements Stage {
  private static final double CHANCE = 0.7;

  private final SearchState position;
  private List<Offer> rest;

  /** Empty if there is nothing to propose. */
  @FunctionalInterface
  public interface Offer {
    Optional<Proposal> make(SearchState position);
  }

  private FixedStage(SearchState position, List<Offer> offers) {
    this.position = position;
    rest = offers;
  }

  public static Stage of(SearchState position, List<Offer> offers) {
    return new FixedStage(position, offers);
  }

  @Override
  public Optional<Move> next() {
    Optional<Proposal> proposal = Optional.empty();
    while (proposal.isEmpty() && !rest.isEmpty()) {
      proposal = rest.get(0).make(position);
      rest = rest.subList(1, rest.size());
    }
    return proposal.map(made -> new Move(made, CHANCE));
  }

  @Override
  public void hear(Answer answer) {}

  @Override
  public Stage fork(SearchState other) {
    return new FixedStage(other, rest);
  }
}

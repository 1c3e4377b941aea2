package dev.irreduce.reducer.internal.search;

import java.util.List;
import java.util.Optional;

/** Makes a fixed series of proposals, each from the best program at its turn. */
final class Offers implements Stage {
  private static final double CHANCE = 0.7;

  private final Position position;
  private List<Offer> rest;

  /** Empty if there is nothing to propose. */
  @FunctionalInterface
  interface Offer {
    Optional<Proposal> make(Position position);
  }

  private Offers(Position position, List<Offer> offers) {
    this.position = position;
    rest = offers;
  }

  static Stage of(Position position, List<Offer> offers) {
    return new Offers(position, offers);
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
  public Stage fork(Position other) {
    return new Offers(other, rest);
  }
}

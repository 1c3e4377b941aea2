package dev.irreduce.reducer.internal.search;

import dev.irreduce.reducer.internal.judge.Proposal;
import java.util.Optional;

/**
 * A part of the search. It is a machine and not a loop so that it can be forked, which is how
 * {@link Lookahead} finds out what would be asked next.
 */
public interface Stage {
  /** A proposal, and the chance that the failure survives it. */
  record Move(Proposal proposal, double chance) {}

  /** The next move, or empty at the end. Each must be answered through {@link #hear}. */
  Optional<Move> next();

  void hear(Answer answer);

  /** A copy that works on a fork of this stage's position. Nothing it does affects the original. */
  Stage fork(SearchState position);
}

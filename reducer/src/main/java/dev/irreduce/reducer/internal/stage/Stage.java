package dev.irreduce.reducer.internal.stage;

import dev.irreduce.reducer.internal.judge.Answer;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One part of the search, such as the cut. A stage is an immutable value that says how far its work
 * has come. It makes a proposal, and each answer to that gives the stage to go on with. So the
 * search can look ahead by trying both answers, and nothing has to be copied.
 */
@FunctionalInterface
public interface Stage {
  /** A stage that has ended. */
  Stage DONE = state -> Optional.empty();

  /** The next move, or empty if the stage has ended. It may note what it learns in the state. */
  Optional<Move> next(SearchState state);

  /**
   * A proposal, and how to go on from its answer.
   *
   * @param proposal null if its edits did not fit together; the answer is then {@link Answer#UNFIT}
   * @param chance that the failure survives it
   * @param then gives the rest of the stage. The state that it gets has taken in the answer already
   */
  record Move(
      @Nullable Proposal proposal, double chance, BiFunction<Answer, SearchState, Stage> then) {}

  /** A stage that makes at most one proposal, which is more likely than not to be accepted. */
  static Stage offering(Function<SearchState, Optional<Proposal>> offer) {
    return state -> offer.apply(state).map(made -> new Move(made, 0.7, (answer, after) -> DONE));
  }

  /** Runs each of the stages to its end, in turn. */
  static Stage sequence(List<Stage> stages) {
    return state -> {
      for (int i = 0; i < stages.size(); i++) {
        Move move = stages.get(i).next(state).orElse(null);
        if (move != null) {
          // A copy, so that the stages which have ended do not keep their programs in memory.
          List<Stage> later = List.copyOf(stages.subList(i + 1, stages.size()));
          BiFunction<Answer, SearchState, Stage> then =
              move.then()
                  .andThen(
                      rest -> sequence(Stream.concat(Stream.of(rest), later.stream()).toList()));
          return Optional.of(new Move(move.proposal(), move.chance(), then));
        }
      }
      return Optional.empty();
    };
  }
}

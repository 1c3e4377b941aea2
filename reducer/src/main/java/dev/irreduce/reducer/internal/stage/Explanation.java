package dev.irreduce.reducer.internal.stage;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.judge.Attempt;
import java.util.List;
import java.util.Optional;

/**
 * Why what is left had to stay.
 *
 * @param witnesses one for each op of the result, in the order of its text
 * @param passing the variant of the result that is nearest to it and does not fail
 */
public record Explanation(List<Witness> witnesses, Optional<Passing> passing) {
  public static final Explanation NONE = new Explanation(List.of(), Optional.empty());

  /** An op, and the call that tried the program without it, if there was one. */
  public record Witness(Op op, Optional<Attempt> probe) {}

  /** A program, and the call that found no failure in it. */
  public record Passing(Program program, Attempt probe) {}
}

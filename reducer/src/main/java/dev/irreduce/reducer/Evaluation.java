package dev.irreduce.reducer;

import dev.irreduce.parser.Problem;
import java.util.List;
import java.util.Optional;

/**
 * What the {@link Interpreter} found when it ran a program. Only this library implements the
 * interface.
 *
 * @since 0.2.0
 */
public interface Evaluation {
  /** How an evaluation ended. */
  enum Status {
    /** The function returned. */
    FINISHED,
    /** The program has undefined behaviour. */
    UNDEFINED,
    /** The program reached an op or type that the interpreter does not know, or an invalid op. */
    UNSUPPORTED,
    /** The program took too many steps or too much memory, or nested its calls too deeply. */
    OVER_LIMIT
  }

  /** How it ended. */
  Status status();

  /** What the program printed, followed by its results, as {@code mlir-runner} shows them. */
  String output();

  /** What the function returned; empty unless it finished. */
  List<Data> results();

  /** Each number in {@link #output}, as a scalar with its bound. */
  List<Data> printed();

  /** Where and why it stopped, then where the poison came from, if any. Empty if it finished. */
  List<Problem> problems();

  /**
   * The first branch, index or size that rounding could change. From there on, the evaluation shows
   * only one of the things that a correct run may do.
   */
  Optional<Problem> undetermined();

  /** How many steps it took. */
  long steps();

  /**
   * Compares the standard output of a real run with {@link #output}. A float may be off by eight
   * times its bound, and a number that is undetermined may have any value.
   *
   * @return the first difference, or empty if there is none
   * @throws IllegalStateException unless the program finished and {@link #undetermined} is empty
   */
  Optional<String> disagreement(String actual);
}

package dev.irreduce.reducer.internal.eval;

import dev.irreduce.reducer.Evaluation;
import org.jspecify.annotations.Nullable;

/** Ends an evaluation early. The innermost op that is running becomes its place. */
public final class Halt extends RuntimeException {
  final Evaluation.Status status;

  /** Where the poison came from, if using it was the fault. */
  final Machine.@Nullable Poison poison;

  Halt(Evaluation.Status status, String message, Machine.@Nullable Poison poison) {
    super(message, null, false, false);
    this.status = status;
    this.poison = poison;
  }

  /** The program has undefined behaviour. The message follows the op's name: "divides by zero". */
  public static Halt undefined(String message) {
    return new Halt(Evaluation.Status.UNDEFINED, message, null);
  }

  /** The interpreter cannot run the op, or the op is not valid. */
  public static Halt unsupported(String message) {
    return new Halt(Evaluation.Status.UNSUPPORTED, message, null);
  }

  static Halt limit(String message) {
    return new Halt(Evaluation.Status.OVER_LIMIT, message, null);
  }

  /** Reports undefined behaviour unless the condition holds. */
  public static void defined(boolean condition, String otherwise) {
    if (!condition) {
      throw undefined(otherwise);
    }
  }

  /** Refuses the op unless the condition holds. */
  public static void supported(boolean condition, String otherwise) {
    if (!condition) {
      throw unsupported(otherwise);
    }
  }
}

package dev.irreduce.parser;

/** Thrown for malformed IR or a malformed facts file. The message gives the place and the cause. */
public final class ParseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The place and the cause. */
  private final Problem problem;

  /** Makes an exception for this problem. */
  public ParseException(Problem problem) {
    super(problem.toString());
    this.problem = problem;
  }

  /** The place and the cause. */
  public Problem problem() {
    return problem;
  }
}

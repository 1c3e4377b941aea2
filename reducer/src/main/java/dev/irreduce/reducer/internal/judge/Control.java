package dev.irreduce.reducer.internal.judge;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.RetryPolicy;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Something that passes on the input, and must therefore pass on the result. A result on which it
 * fails shows the input's failure for another cause.
 *
 * <p>A control changes either how the program is run, as a fixed build does, or the program itself.
 * The latter is a <em>twin</em>: the same test on a variant of the program, such as the one without
 * {@code alignment}.
 *
 * @param condition completes the sentence "Passes if"
 * @param oracle runs it; see {@link #passed}
 * @param variant the text to run for a program; empty if a twin's rule finds nothing to change
 *     there
 */
public record Control(
    String condition, Oracle oracle, Function<Program, Optional<Source>> variant) {
  /** How the signature starts of a candidate that shows the failure, but fails a control too. */
  public static final String FAILS = "a control fails: ";

  private static final String VALID = "no pass runs";

  /** A control that runs the program as it is. */
  public static Control of(String condition, Oracle oracle) {
    return new Control(condition, oracle, program -> Optional.of(program.source()));
  }

  /** The control that a text is valid, by {@link Calibrated#validityCheck}. */
  public static Control validity(Oracle check) {
    return of(VALID, check);
  }

  /** Whether a run was clean, which is more than not showing the failure. */
  public static boolean passed(Outcome outcome) {
    return outcome.verdict() == Verdict.DISAPPEARS && outcome.exitStatus().orElse(0) == 0;
  }

  public boolean appliesTo(Program program) {
    return variant.apply(program).isPresent();
  }

  /** The call that checks a candidate to which it applies. It may be made on any thread. */
  RetryPolicy.Try callFor(Candidate candidate) {
    byte[] text = variant.apply(candidate.program()).orElseThrow().bytes();
    Submission submission =
        new Submission(
            text,
            candidate.chainTag(),
            candidate.expectation(),
            candidate.described(),
            candidate.command());
    return () -> {
      Outcome run = oracle.judge(submission);
      if (run.verdict() == Verdict.INCONCLUSIVE) {
        return Outcome.of(Verdict.INCONCLUSIVE, "a control could not run: " + run.signature());
      }
      return passed(run) || condition.equals(VALID)
          ? run
          : new Outcome(
              Verdict.CHANGES,
              FAILS + condition + " (" + run.signature() + ")",
              List.of(),
              run.exitStatus(),
              run.time());
    };
  }
}

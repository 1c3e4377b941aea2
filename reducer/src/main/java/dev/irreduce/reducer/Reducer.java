package dev.irreduce.reducer;

import dev.irreduce.oracles.Calibrated;
import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.internal.search.Journal;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.SearchOptions;

/**
 * Reduces a program while an oracle still accepts it. It prints nothing and writes no files.
 *
 * <pre>{@code
 * Program input = Program.parse("input.mlir", text);
 * Reduction result = Reducer.reduce(input, Oracle.of(ir -> ir.contains("math.ctlz")));
 * }</pre>
 */
public final class Reducer {
  /** A flaky failure may take some runs to show at all. */
  private static final int FIRST_TRIES = 20;

  private Reducer() {}

  /**
   * Runs a reduction to its end.
   *
   * @throws OracleException if the input does not show the failure, or the oracle cannot run
   */
  public static Reduction reduce(Program input, Oracle oracle)
      throws OracleException, InterruptedException {
    Candidate original =
        new Candidate(input.source().bytes(), Tag.OBSERVE, Candidate.NO_EXPECTATION, true);
    Outcome baseline =
        oracle instanceof Calibrated calibrated ? calibrated.baseline() : oracle.judge(original);
    int calls = 1;
    for (; calls < FIRST_TRIES && baseline.verdict() == Verdict.DISAPPEARS; calls++) {
      baseline = oracle.judge(original);
    }
    if (!baseline.holds()) {
      throw new OracleException(
          "the input does not show the failure: the oracle's verdict is " + baseline.verdict());
    }
    Journal journal = new Journal();
    Search.Result result =
        new Search(input, oracle, baseline, journal, SearchOptions.DEFAULT).run();
    return switch (result.ending()) {
      case INTERRUPTED -> throw new InterruptedException();
      case ORACLE_FAILED ->
          throw new OracleException("the oracle could not run: " + result.reason());
      case FIXPOINT, BUDGET_SPENT ->
          new Reduction(result.program(), result.tag(), journal.attempts().size() + calls);
    };
  }
}

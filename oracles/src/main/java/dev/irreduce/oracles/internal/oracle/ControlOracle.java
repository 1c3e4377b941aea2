package dev.irreduce.oracles.internal.oracle;

import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Runs a command that must pass. Its verdict is {@code DISAPPEARS} if the command exits with 0, and
 * {@code INCONCLUSIVE} if it could not run.
 */
public final class ControlOracle implements Oracle {
  /** A run that passes may take far longer than one that crashes early. */
  private static final Duration LEAST_EXPECTED_TIME = Duration.ofSeconds(6);

  private final TestRunner runner;

  private ControlOracle(TestRunner runner) {
    this.runner = runner;
  }

  /**
   * Runs the command on the input. If it does not pass in an empty folder, it gets links to the
   * user's files, and if it still misses a file, the user's folder.
   *
   * @throws OracleException if it does not pass
   */
  public static ControlOracle calibrate(
      Sandbox sandbox, TestCommand command, Submission input, OracleSettings settings)
      throws OracleException, InterruptedException {
    TestRunner runner = TestRunner.of(sandbox, command, settings);
    Execution run = runner.run(input);
    if (run.ending() == Execution.Ending.EXITED && (run.status() != 0 || lacksFiles(run))) {
      runner = runner.with(runner.call().in(Sandbox.Place.MIRROR));
      run = runner.run(input);
    }
    if (lacksFiles(run)) {
      runner = inUsersFolder(runner);
      run = runner.run(input);
    }
    if (!passed(run)) {
      throw new OracleException(
          "a --must-pass command does not pass on the input.\n"
              + run.transcript()
              + "\nIt must exit with 0 there, as a fixed build or a workaround does.");
    }
    return new ControlOracle(runner.boundedBy(run.time()));
  }

  /** For another way to run the test, which may not pass on the input and has not been tried. */
  public static ControlOracle untried(
      Sandbox sandbox, TestCommand command, OracleSettings settings, Duration timeOfTest) {
    return new ControlOracle(
        TestRunner.of(sandbox, command, settings)
            .boundedBy(Collections.max(List.of(timeOfTest, LEAST_EXPECTED_TIME))));
  }

  private static boolean passed(Execution run) {
    return run.ending() == Execution.Ending.EXITED && run.status() == 0;
  }

  private static boolean lacksFiles(Execution run) {
    return run.couldNotRun() || run.missesAFile();
  }

  private static TestRunner inUsersFolder(TestRunner runner) {
    return runner.with(runner.call().in(Sandbox.Place.CALLERS));
  }

  @Override
  public Outcome judge(Candidate given) throws InterruptedException {
    Submission candidate = Submission.of(given).withoutCommand();
    Execution run = runner.run(candidate);
    // An untried command starts in an empty folder, though it may need the user's.
    if (runner.call().place() == Sandbox.Place.FRESH && lacksFiles(run)) {
      run = inUsersFolder(runner).run(candidate);
    }
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    return run.couldNotRun()
        ? runner.outcome(Verdict.INCONCLUSIVE, run.complaint(), run)
        : runner.outcome(passed(run) ? Verdict.DISAPPEARS : Verdict.CHANGES, run.summary(), run);
  }
}

package dev.irreduce.reducer.internal.run;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.CommandOracle;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.oracle.PredictionOracle;
import dev.irreduce.oracles.internal.oracle.ReferenceOracle;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Plugin;
import dev.irreduce.reducer.internal.edit.Evaluator;
import dev.irreduce.reducer.internal.spec.TestOracles;
import dev.irreduce.reducer.internal.spec.TestSpec;
import dev.irreduce.reducer.internal.values.GuardedOracle;
import dev.irreduce.reducer.internal.values.MainRunner;
import java.util.List;
import java.util.Optional;

/** Chooses the oracle for a command, by what its output is compared with. */
final class CommandOracles {
  private CommandOracles() {}

  /** Calibrates the command on the input; {@code good} runs the reference's command, if any. */
  static TestOracles calibrate(
      Sandbox sandbox,
      TestCommand command,
      Optional<TestCommand> good,
      TestSpec.Reference reference,
      Program input,
      List<Plugin> plugins,
      OracleSettings settings)
      throws OracleException, InterruptedException {
    byte[] text = input.source().bytes();
    if (reference.interpreter()) {
      MainRunner runner = new MainRunner(input, plugins);
      return of(PredictionOracle.calibrate(sandbox, command, runner, text, settings), runner);
    } else if (good.isEmpty()) {
      return of(CommandOracle.calibrate(sandbox, command, text, settings), Evaluator.NONE);
    }
    Calibrated plain =
        ReferenceOracle.calibrate(
            sandbox, command, good.orElseThrow(), reference.tolerance(), text, settings);
    return GuardedOracle.of(plain, new MainRunner(input, plugins), settings)
        .map(guarded -> of(guarded, guarded))
        .orElse(of(plain, Evaluator.NONE));
  }

  private static TestOracles of(Calibrated oracle, Evaluator evaluator) {
    return new TestOracles(oracle, List.of(), List.of(), evaluator);
  }
}

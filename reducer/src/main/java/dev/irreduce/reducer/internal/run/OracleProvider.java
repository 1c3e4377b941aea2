package dev.irreduce.reducer.internal.run;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.TargetSurvey;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.opt.PipelineTool;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.TestOracles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A test that is set up for one input, from which a calibrated oracle can be made. */
interface OracleProvider extends AutoCloseable {
  /** The text to reduce, which the test may have narrowed or supplied. */
  Input input();

  Optional<OptTool> opt();

  /** Where processes run. An oracle in Java has one only for an opt tool or a control's command. */
  Sandbox sandbox();

  default Optional<PipelineTool> pipeline() {
    return Optional.empty();
  }

  /** Makes the oracle. Calls that the recording holds are not run again. */
  TestOracles calibrate(Program input, Recording recording)
      throws OracleException, InterruptedException;

  /** What makes the oracle, if the kind of test has its own. */
  default Optional<ProcessKind.Calibrator> calibrator() {
    return Optional.empty();
  }

  /** How a text fares on the other targets, if any were named. */
  default Optional<TargetSurvey> survey(Program result) throws InterruptedException {
    return Optional.empty();
  }

  /** The script or executable, if there is one. */
  default Optional<Path> program() {
    return Optional.empty();
  }

  /** The test as {@code run.json} describes it. */
  RunHeader.Test describe() throws IOException;

  /**
   * The command line, with {@code {}} for the candidate; empty if only {@code reduce} can run it.
   */
  default List<String> words() {
    return List.of();
  }

  /** The versions of the tools that it runs, by name, as far as they can be known. */
  default Map<String, String> versions() throws IOException, InterruptedException {
    return Map.of();
  }

  /** How many passes the test's command names, as far as that can be seen. */
  default int passCount() {
    return 0;
  }

  /** How many times it has run anything. */
  int calls();

  @Override
  void close();
}

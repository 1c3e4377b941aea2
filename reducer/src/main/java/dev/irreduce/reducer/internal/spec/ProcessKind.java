package dev.irreduce.reducer.internal.spec;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.input.Input;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A kind of test that runs as a process in the sandbox. */
public interface ProcessKind extends TestKind {
  /**
   * What a test is started with.
   *
   * @param input empty only if the kind {@link #launchesKernel}
   */
  record Context(
      TestSpec test,
      Optional<Input> input,
      FactTable facts,
      Sandbox sandbox,
      Consumer<String> notes,
      Occasion occasion) {}

  /**
   * Why a test is started.
   *
   * @param reduction the spec, if a new reduction begins
   * @param earlierRun the run folder, if a run is resumed or verified
   */
  record Occasion(Optional<RunSpec> reduction, Optional<Path> earlierRun) {
    /** Only verdicts are wanted, as in an ablation. */
    public static final Occasion VERDICTS = new Occasion(Optional.empty(), Optional.empty());
  }

  /**
   * A test that is ready to be called.
   *
   * @param input the text to reduce, which the test may have narrowed or supplied
   * @param variants the same test for each target, by name; empty if there is no such choice
   * @param versions of the tools that were started, by name
   * @param stop ends any process that the test keeps running between calls
   * @param alternatives other ways to run the test, by the condition that completes "Passes if".
   *     The first that exits with 0 on the input may become the control
   * @param calibrator makes the oracle, if the command's exit status and output are not what is
   *     judged
   */
  record Started(
      Input input,
      TestCommand command,
      Map<String, TestCommand> variants,
      Map<String, String> versions,
      Runnable stop,
      Map<String, TestCommand> alternatives,
      Optional<Calibrator> calibrator) {
    /** A test with no alternatives, which is judged as any command is. */
    public Started(
        Input input,
        TestCommand command,
        Map<String, TestCommand> variants,
        Map<String, String> versions,
        Runnable stop) {
      this(input, command, variants, versions, stop, Map.of(), Optional.empty());
    }

    /** They are tried in the map's order. */
    public Started withAlternatives(Map<String, TestCommand> alternatives) {
      return new Started(input, command, variants, versions, stop, alternatives, calibrator);
    }

    public Started calibratedBy(Calibrator own) {
      return new Started(input, command, variants, versions, stop, alternatives, Optional.of(own));
    }

    /** A plain command, which finds each target in {@code REDUCE_TARGET}. */
    public static Started of(Context context, TestCommand command) {
      Map<String, TestCommand> variants = new LinkedHashMap<>();
      context
          .test
          .targets()
          .forEach(name -> variants.put(name, command.with("REDUCE_TARGET", name)));
      TestCommand first = variants.values().stream().findFirst().orElse(command);
      Map<String, TestCommand> others = new LinkedHashMap<>();
      variants.entrySet().stream()
          .skip(1)
          .forEach(target -> others.put("the target is " + target.getKey(), target.getValue()));
      return new Started(context.input.orElseThrow(), first, variants, Map.of(), () -> {})
          .withAlternatives(others);
    }
  }

  /** Makes the oracle and the controls of a kind of test that has its own. */
  @FunctionalInterface
  interface Calibrator {
    /**
     * The tests that it runs in the sandbox meanwhile are recorded, and played back on a resume.
     */
    TestOracles calibrate(Sandbox sandbox, Program input, OracleSettings settings)
        throws OracleException, InterruptedException;

    /** Keeps in a new run's folder what the oracle needs to be made again. */
    default void saveIn(Path runFolder) throws IOException {}

    /** Writes any files that go with the result, and returns lines for the summary. */
    default String conclude(Program result, Path runFolder)
        throws IOException, InterruptedException {
      return "";
    }
  }

  /** Finds the test's programs and starts what it needs. */
  Started start(Context context) throws IOException, InterruptedException, OracleException;

  /** The user's words that may name further scripts. A run notices when those change. */
  default List<String> scriptWords() {
    return commandLine().orElse(List.of());
  }
}

package dev.irreduce.reducer.internal.spec;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.reducer.internal.input.Input;
import java.io.IOException;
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
      Consumer<String> notes) {}

  /**
   * A test that is ready to be called.
   *
   * @param input the text to reduce, which the test may have narrowed or supplied
   * @param variants the same test for each target, by name; empty if there is no such choice
   * @param versions of the tools that were started, by name
   * @param stop ends any process that the test keeps running between calls
   */
  record Started(
      Input input,
      TestCommand command,
      Map<String, TestCommand> variants,
      Map<String, String> versions,
      Runnable stop) {
    /** A plain command, which finds each target in {@code REDUCE_TARGET}. */
    public static Started of(Context context, TestCommand command) {
      Map<String, TestCommand> variants = new LinkedHashMap<>();
      context
          .test
          .targets()
          .forEach(name -> variants.put(name, command.with("REDUCE_TARGET", name)));
      TestCommand first = variants.values().stream().findFirst().orElse(command);
      return new Started(context.input.orElseThrow(), first, variants, Map.of(), () -> {});
    }
  }

  /** Finds the test's programs and starts what it needs. */
  Started start(Context context) throws IOException, InterruptedException, OracleException;

  /** The user's words that may name further scripts. A run notices when those change. */
  default List<String> scriptWords() {
    return commandLine().orElse(List.of());
  }
}

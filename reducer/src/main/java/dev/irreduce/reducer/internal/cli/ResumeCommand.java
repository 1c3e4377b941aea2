package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.reducer.Evidence;
import dev.irreduce.reducer.internal.option.RunOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code reduce resume}. */
@Command(
    name = "resume",
    description = "Go on with a run that was stopped, without repeating its calls.")
final class ResumeCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(paramLabel = "RUN", description = "The run folder.")
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  Path folder;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Where the result goes (default: where it went before).")
  @Nullable Path output;

  @Mixin RunOptions options = new RunOptions();

  ResumeCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException, OracleException {
    Evidence run = Evidence.open(folder);

    return ReduceCommand.finish(
        Request.reopen(run, console),
        options,
        console,
        reducer -> (output == null ? reducer : reducer.withOutput(output)).resume(run));
  }
}

package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.reducer.internal.option.UsageErrors;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code reduce pipeline}, which reduces the passes too. */
@Command(
    name = "pipeline",
    customSynopsis = {
      "reduce pipeline FILE [OPTION]... -- TOOL PASSES...",
      "       reduce pipeline REPRODUCER|LOG --opt TOOL [OPTION]..."
    },
    description = "Shrink an opt command's passes together with the IR, to find the pass to blame.")
final class PipelineCommand implements Callable<Integer> {
  private final Console console;

  @Mixin Request request;

  PipelineCommand(Console console, Request request) {
    this.console = console;
    this.request = request;
  }

  @Override
  public Integer call() throws IOException, InterruptedException, OracleException {
    UsageErrors.require(
        !request.namesATest(),
        "reduce pipeline runs an opt tool itself, so it takes no --oracle or --triton-* test");
    return ReduceCommand.start(request, console);
  }
}

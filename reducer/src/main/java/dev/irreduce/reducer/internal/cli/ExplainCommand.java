package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.reducer.Evidence;
import dev.irreduce.reducer.Explanation;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.internal.option.SiteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code reduce explain}. */
@Command(
    name = "explain",
    description = "Vary a run's result, and say which changes the failure survives.")
final class ExplainCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(paramLabel = "RUN", description = "The run folder.")
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  Path folder;

  @Option(
      names = "--max-calls",
      paramLabel = "N",
      description = "Make up to this many calls (default: ${DEFAULT-VALUE}).")
  int maxCalls = Explanation.DEFAULT_CALLS;

  @Option(
      names = "--opt",
      paramLabel = "TOOL",
      description = "An opt tool that leaves out invalid variants (default: the run's).")
  @Nullable String opt;

  @Mixin SiteOptions site = new SiteOptions();

  @Option(names = "--json", description = "Print the variants and conditions as one JSON line.")
  boolean json;

  @Option(names = "--quiet", description = "Print no progress.")
  boolean quiet;

  ExplainCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException, OracleException {
    Evidence run = Evidence.open(folder);
    Explanation result;
    try (Progress progress = new Progress(console, quiet)) {
      Reducer reducer = site.applyTo(Request.reopen(run, console)).withListener(progress);
      result = (opt == null ? reducer : reducer.withOpt(opt)).explain(run, maxCalls);
    }
    console.print(result, json);
    return 0;
  }
}

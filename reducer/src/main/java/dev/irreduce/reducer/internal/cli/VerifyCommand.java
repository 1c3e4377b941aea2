package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.reducer.Evidence;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.Verification;
import dev.irreduce.reducer.internal.option.SiteOptions;
import dev.irreduce.reducer.internal.option.UsageErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code reduce verify}. */
@Command(
    name = "verify",
    description = "Check a run's hash chain and IR, and run its test again on every step.")
final class VerifyCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(paramLabel = "RUN", description = "The run folder.")
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  Path folder;

  @Option(names = "--last", description = "Run the test on the last step alone.")
  boolean last;

  @Option(names = "--no-oracle", description = "Check only the chain and the IR; run nothing.")
  boolean noOracle;

  @Mixin SiteOptions site = new SiteOptions();

  @Option(names = "--json", description = "Print the outcome as one JSON line.")
  boolean json;

  @Option(names = "--quiet", description = "Print no progress.")
  boolean quiet;

  VerifyCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException, OracleException {
    UsageErrors.require(!last || !noOracle, "give either --last or --no-oracle, not both");
    Evidence run = Evidence.open(folder);
    // Nothing that an altered folder names is run.
    Verification result = run.verify();
    if (!noOracle && result.faultyStep().isEmpty()) {

      try (Progress progress = new Progress(console, quiet)) {
        Reducer reducer = site.applyTo(Request.reopen(run, console)).withListener(progress);
        result = last ? reducer.verifyLast(run) : reducer.verify(run);
      }
    }
    console.print(result, json);
    return result.faultyStep().isEmpty() ? 0 : ExitCodes.FAILED;
  }
}

package dev.irreduce.reducer.internal.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.oracles.Calibrated;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Recording;
import dev.irreduce.reducer.internal.evidence.Chain;
import dev.irreduce.reducer.internal.evidence.Json;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.evidence.Verification;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    sortOptions = false,
    usageHelpWidth = 100,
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
    Failure.require(!last || !noOracle, "give either --last or --no-oracle, not both");
    RunHeader header = RunHeader.read(folder);
    Chain chain = Chain.check(folder);
    if (chain.fault().isPresent()) {
      Chain.Fault fault = chain.fault().orElseThrow();
      return report(
          new Verification(
              chain.sound().size(), 0, OptionalInt.of(fault.step()), fault.toString()));
    }
    Failure.require(!chain.sound().isEmpty(), folder + ": the run has no steps yet");
    Run run = new Run(folder, header, chain.sound(), Run.read(folder).history());
    if (noOracle) {
      return report(Verification.of(run, 0));
    }
    Request request = Request.of(header, console);
    site.inherit(request.run.site);
    site.validate();
    try (Progress progress = new Progress(console, false, quiet);
        Session session = Session.reopen(request, run, site, progress::note)) {
      Changes.ofOracle(run, session.setup.test).ifPresent(progress::warn);
      Calibrated oracle = session.calibrate(new Recording(run.calibration(), take -> {}));
      return report(Verification.rerun(run, oracle, last, progress::note));
    }
  }

  private int report(Verification result) {
    ObjectNode line =
        Json.object()
            .put("ok", result.faultyStep().isEmpty())
            .put("steps", result.steps())
            .put("rerun", result.rerun())
            .put("message", result.message());
    result.faultyStep().ifPresent(step -> line.put("step", step));
    console
        .out()
        .println(json ? line : folder + ": " + result.message().replaceAll("\\p{Cc}", "?"));
    return result.faultyStep().isEmpty() ? 0 : Failure.FAILED;
  }
}

package dev.irreduce.reducer.internal.cli;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "resume",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    sortOptions = false,
    usageHelpWidth = 100,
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
    Run run = Run.read(folder);
    Request request = Request.of(run.header(), console);
    options.inherit(request.run);
    options.validate();
    Changes.requireSameInput(run);
    Path result = requireNonNullElse(output, run.header().output());
    try (Progress progress =
            new Progress(console, options.json && !request.isPipeline(), options.quiet);
        Session session = Session.reopen(request, run, options.site, progress::note)) {
      Changes.requireSameOracle(run, session.setup.test);
      Destinations.checkOutput(session, result);
      try (RunFolder open = RunFolder.open(folder, result, options.diskLimit())) {
        return new Driver(session, open, result, options, console, progress).run();
      }
    }
  }
}

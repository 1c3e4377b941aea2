package dev.irreduce.reducer.internal.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.parser.Problem;
import dev.irreduce.reducer.internal.evidence.RunFolder;
import dev.irreduce.reducer.internal.search.Search;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "reduce",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    sortOptions = false,
    usageHelpWidth = 100,
    customSynopsis = {
      "reduce [FILE] --oracle SCRIPT [OPTION]...",
      "       reduce [FILE] [OPTION]... -- COMMAND... [{}]",
      "       reduce [FILE] --triton-compile TARGET | --triton-harness COMMAND [OPTION]...",
      "       reduce SUBCOMMAND ..."
    },
    description = "Shrink MLIR text of any dialect while a test still shows the same failure.",
    footer =
        "%nExit codes: 0 done, 1 failed, 2 bad usage or input, 3 failure not reproduced, 130"
            + " interrupted.")
final class ReduceCommand implements Callable<Integer> {
  private final Console console;

  @Mixin Request request;

  ReduceCommand(Console console, Request request) {
    this.console = console;
    this.request = request;
  }

  @Override
  public Integer call() throws IOException, InterruptedException, OracleException {
    if (request.edits.list) {
      Search.edits()
          .forEach((name, description) -> console.out().printf("%-22s%s%n", name, description));
      return 0;
    }
    return start(request, console);
  }

  static int start(Request request, Console console)
      throws IOException, InterruptedException, OracleException {
    if (!request.isPipeline()) {
      request.validate();
    }
    try (Progress progress =
        new Progress(console, request.run.json && !request.isPipeline(), request.run.quiet)) {
      Replay replay = new Replay(request, progress::note);
      Input given =
          request.file == null && request.triton.harness != null
              ? null
              : replay.named(
                  Input.find(
                      request.file,
                      console,
                      request.output,
                      request.intake(progress::note).picking(replay::pick)));
      if (request.isPipeline()) {
        request.command = Optional.of(replay.command(requireNonNull(given)));
        request.validate();
      }
      try (Session session = Session.open(request, given, request.run.site, progress::note)) {
        Path output = requireNonNullElse(request.output, session.setup.input.defaultOutput());
        Destinations.checkOutput(session, output);
        session.program.problems(1).forEach(problem -> warn(problem, progress));
        try (RunFolder folder = Destinations.runFolder(session, output, progress::note)) {
          return new Driver(session, folder, output, request.run, console, progress).run();
        }
      }
    }
  }

  private static void warn(Problem problem, Progress progress) {
    progress.warn(
        problem + "\nThe input is malformed; going on, in case that is what the failure needs");
  }
}

package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.reducer.TriageResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code reduce triage}, which groups many failing files and reduces one of each group. */
@Command(
    name = "triage",
    customSynopsis = {
      "reduce triage DIR... --run-lines [OPTION]...",
      "       reduce triage DIR... --oracle SCRIPT [OPTION]...",
      "       reduce triage DIR... [OPTION]... -- COMMAND..."
    },
    description = "Group a folder of failing files by bug, and reduce one file of each.",
    modelTransformer = TriageCommand.WithoutOneFile.class)
final class TriageCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(
      paramLabel = "DIR",
      arity = "1..*",
      index = "0..*",
      description = "Folders, at any depth, or single files. They are never changed.")
  List<Path> places = new ArrayList<>();

  @Option(names = "--fail-on-new", description = "Exit with 1 if there is a new bug.")
  boolean failOnNew;

  @Option(
      names = "--recheck",
      description =
          "Run the kept reproducers again, even if the tool does not seem to have changed.")
  boolean recheck;

  @Mixin Request request;

  /** A triage has the options of a reduction, apart from those about its one input and result. */
  static final class WithoutOneFile implements CommandLine.IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec spec) {
      List.copyOf(spec.positionalParameters()).stream()
          .filter(parameter -> parameter.paramLabel().equals("FILE"))
          .forEach(spec::remove);
      spec.remove(spec.findOption("--output")).remove(spec.findOption("--list-edits"));
      OptionSpec runDir = spec.findOption("--run-dir");
      return spec.remove(runDir)
          .addOption(
              runDir.toBuilder()
                  .description(
                      "Where the bugs are kept from night to night (default: DIR.triage, here).")
                  .build());
    }
  }

  TriageCommand(Console console, Request request) {
    this.console = console;
    this.request = request;
  }

  @Override
  public Integer call() throws IOException, InterruptedException, OracleException {
    TriageResult result;
    try (Progress progress = new Progress(console, request.run.quiet)) {
      result =
          request.run.applyTo(request.reducer().withListener(progress)).triage(places, recheck);
    }
    console.print(result, request.run.json);
    return failOnNew && result.groups().stream().anyMatch(TriageResult.Group::isNew)
        ? ExitCodes.FAILED
        : 0;
  }
}

package dev.irreduce.reducer.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.reducer.AblationResult;
import dev.irreduce.reducer.AtomicFile;
import dev.irreduce.reducer.Evidence;
import dev.irreduce.reducer.Loader;
import dev.irreduce.reducer.Manifest;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.internal.option.FactsOptions;
import dev.irreduce.reducer.internal.option.RunOptions;
import dev.irreduce.reducer.internal.option.UsageErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code reduce ablate}, which runs a manifest's variants. */
@Command(
    name = "ablate",
    customSynopsis = {
      "reduce ablate MANIFEST [OPTION]...",
      "       reduce ablate --suggest FILE [-o MANIFEST] [-- COMMAND...]"
    },
    description = "Run your own hypotheses about a failure, as variants of the IR.")
final class AblateCommand implements Callable<Integer> {

  private final Console console;
  private final Arguments arguments;

  @Parameters(paramLabel = "MANIFEST", description = "A YAML file; with --suggest, the IR.")
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  Path file;

  @Option(
      names = "--suggest",
      description = "Print a first manifest, with a variant for each concept in the IR.")
  boolean suggest;

  @Option(
      names = "--reduce",
      description = "Then reduce the smallest variant that still fails, in the same run folder.")
  boolean reduce;

  @Option(
      names = "--from",
      paramLabel = "ID",
      description = "Choose this variant as the result instead of the smallest.")
  String from = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Where the survivor goes (default: NAME.reduced.EXT, beside the manifest); with"
              + " --suggest, the manifest.")
  @Nullable Path output;

  @Option(
      names = "--run-dir",
      paramLabel = "DIR",
      description = "Where the variants and evidence go (default: MANIFEST.reduce).")
  @Nullable Path runDir;

  @Mixin FactsOptions facts = new FactsOptions();
  @Mixin RunOptions options = new RunOptions();

  AblateCommand(Console console, Arguments arguments) {
    this.console = console;
    this.arguments = arguments;
  }

  @Override
  public Integer call() throws IOException, InterruptedException, OracleException {
    try (Progress progress = new Progress(console, options.quiet)) {
      if (suggest) {
        return suggest(facts.loader(progress::note));
      }
      UsageErrors.require(arguments.command().isEmpty(), "the command belongs in the manifest");
      Manifest manifest = Manifest.read(file, Loader.standard().withNotes(progress::note));
      AblationResult result = runEitherWay(manifest, progress);
      console.print(result, options.json);
      UsageErrors.require(
          from.isEmpty() || result.chosen().equals(from), "--from: " + from + " was not kept");
      Evidence run = Evidence.open(result.evidence());
      if (reduce) {
        return ReduceCommand.finish(
            Request.reopen(run, console), options, console, reducer -> reducer.resume(run));
      }
      return 0;
    }
  }

  private int suggest(Loader loader) throws IOException, InterruptedException {
    Path folder =
        output == null ? Path.of("") : requireNonNull(output.toAbsolutePath().getParent());
    String manifest = Manifest.suggest(file, loader, folder, arguments.command().orElse(List.of()));
    if (output == null) {
      console.out().print(manifest);
    } else {
      UsageErrors.require(
          !Files.exists(output),
          output + ": is there already, and a manifest is never overwritten");
      AtomicFile.write(output, manifest.getBytes(UTF_8));
    }
    return 0;
  }

  /** If the test refuses the candidate's path as an argument, it is tried without one. */
  private AblationResult runEitherWay(Manifest manifest, Progress progress)
      throws IOException, InterruptedException, OracleException {
    try {
      return run(manifest, progress);
    } catch (OracleException first) {
      try {
        return run(manifest.withoutArgument().orElseThrow(() -> first), progress);
      } catch (OracleException second) {
        throw first;
      }
    }
  }

  private AblationResult run(Manifest manifest, Progress progress)
      throws IOException, InterruptedException, OracleException {
    Request request =
        Request.parse(
            Stream.concat(facts.words().stream(), manifest.arguments().stream()).toList(),
            manifest.folder(),
            console);
    Reducer reducer = options.applyTo(request.reducer().withListener(progress));
    reducer = output == null ? reducer : reducer.withOutput(output);
    return (runDir == null ? reducer : reducer.withRunDir(runDir)).ablate(manifest, from);
  }
}

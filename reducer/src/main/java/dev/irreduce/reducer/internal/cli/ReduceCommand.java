package dev.irreduce.reducer.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.reducer.Evidence;
import dev.irreduce.reducer.Explanation;
import dev.irreduce.reducer.ExternalOracle;
import dev.irreduce.reducer.Loader;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.Reduction;
import dev.irreduce.reducer.internal.option.RunOptions;
import dev.irreduce.reducer.internal.option.UsageErrors;
import dev.irreduce.reducer.internal.startup.Rehearsal;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The main command, which reduces a file. */
@Command(
    name = "reduce",
    customSynopsis = {
      "reduce [FILE] --oracle SCRIPT [OPTION]...",
      "       reduce [FILE] [OPTION]... -- COMMAND... [{}]",
      "       reduce [FILE] --triton-compile TARGET [OPTION]...",
      "       reduce [FILE] --triton-harness COMMAND [OPTION]...",
      "       reduce SUBCOMMAND ..."
    },
    description = "Shrink MLIR text of any dialect while a test still shows the same failure.",
    footer = {
      "%nExit codes: 0 done, 1 failed, 2 bad usage or input,",
      "3 failure not reproduced, 130 interrupted."
    })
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
      Reducer.listEdits(request.facts.plugins())
          .forEach((name, description) -> console.out().printf("%-21s %s%n", name, description));
      return 0;
    }
    return start(request, console);
  }

  static int start(Request request, Console console)
      throws IOException, InterruptedException, OracleException {
    Rehearsal.includeTheSearch();
    Reducer reducer = request.reducer().withDefaultFiles();
    return finish(
        request.output == null ? reducer : reducer.withOutput(request.output),
        request.run,
        console,
        ready -> reduce(ready, request, console));
  }

  /** Starts or resumes a reduction. */
  @FunctionalInterface
  interface Start {
    Reduction by(Reducer reducer) throws IOException, InterruptedException, OracleException;
  }

  /** Runs a reduction to its end, showing its progress and its result. Returns the exit code. */
  static int finish(Reducer plain, RunOptions options, Console console, Start start)
      throws IOException, InterruptedException, OracleException {
    Reduction result;
    try (Progress progress = new Progress(console, options.quiet)) {
      Reducer reducer = options.applyTo(plain.withListener(progress));
      // A pipeline prints only its result as JSON.
      boolean events =
          options.json && reducer.externalOracle().filter(ExternalOracle::isPipeline).isEmpty();
      result = start.by(events ? reducer.withJsonEvents(console.out()::println) : reducer);
    }
    console.print(result, options.json);
    if (options.explain && ExitCodes.statusOf(result.ending()) == 0) {
      Explanation explanation;
      try (Progress progress = new Progress(console, options.quiet)) {
        explanation =
            options
                .applyLasting(plain.withListener(progress))
                .explain(Evidence.open(result.evidence().orElseThrow()));
      }
      console.out().print(options.json ? "" : "\n");
      console.print(explanation, options.json);
    }
    return ExitCodes.statusOf(result.ending());
  }

  /**
   * The input is the named file; or else a harness's kernel, piped text, or the only IR file here.
   */
  private static Reduction reduce(Reducer reducer, Request request, Console console)
      throws IOException, InterruptedException, OracleException {
    Path file = request.file;
    if (file != null && !file.toString().equals("-")) {
      return reducer.reduce(file);
    }
    if (file == null && request.triton.harness != null) {
      return reducer.reduceKernel();
    }
    PushbackInputStream piped =
        new PushbackInputStream(console.piped().orElse(InputStream.nullInputStream()));
    int first = piped.read();
    if (first >= 0) {
      piped.unread(first);
      return reducer.reduce("stdin.mlir", piped);
    }
    UsageErrors.require(file == null, "nothing was piped to standard input");
    return reducer.reduce(onlyFileHere(request.output));
  }

  private static Path onlyFileHere(@Nullable Path output) throws IOException {
    try (Stream<Path> entries = Files.list(Path.of(""))) {
      List<Path> files =
          entries
              .filter(file -> Loader.isIrFile(file) && !file.toString().contains(".reduced."))
              .filter(
                  file ->
                      output == null
                          || !file.toAbsolutePath().equals(output.toAbsolutePath().normalize()))
              .sorted()
              .toList();
      UsageErrors.require(
          !files.isEmpty(),
          "no input: name a file, pipe one in, or run in a folder that holds one IR file");
      UsageErrors.require(
          files.size() == 1,
          "several IR files here ("
              + files.stream().limit(5).map(Path::toString).collect(joining(", "))
              + "); name the one to reduce");
      return files.get(0);
    }
  }
}

package dev.irreduce.reducer.internal.cli;

import dev.irreduce.reducer.Inspector;
import dev.irreduce.reducer.internal.option.FactsOptions;
import dev.irreduce.reducer.internal.option.InspectOptions;
import dev.irreduce.reducer.internal.option.UsageErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code reduce inspect} command. */
@Command(
    name = "inspect",
    customSynopsis = {
      "reduce inspect [OPTION]... FILE|DIR...",
      "       reduce inspect --dump [OPTION]... [DIR] -- COMMAND..."
    },
    description =
        "Show what the compiler decided, from MLIR, LLVM IR, PTX or a Triton dump folder.")
final class InspectCommand implements Callable<Integer> {

  private final Console console;
  private final Arguments arguments;

  @Parameters(
      paramLabel = "FILE|DIR",
      description = "Files that differ only in their extension are stages of one kernel.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--compare",
      description = "Put two kernels side by side, or the kernels of two folders by name.")
  boolean compare;

  @Option(
      names = "--dump",
      description =
          "Run COMMAND with Triton's cache bypassed, and inspect what it compiles. DIR keeps the"
              + " dump.")
  boolean dump;

  @Mixin InspectOptions reading = new InspectOptions();
  @Mixin FactsOptions facts = new FactsOptions();

  @Option(names = "--json", description = "Print one JSON line for each kernel.")
  boolean json;

  InspectCommand(Console console, Arguments arguments) {
    this.console = console;
    this.arguments = arguments;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Optional<List<String>> command = arguments.command();
    UsageErrors.require(
        dump ? command.filter(words -> !words.isEmpty()).isPresent() : command.isEmpty(),
        "--dump and -- COMMAND go together");
    UsageErrors.require(
        dump ? paths.size() <= 1 && !compare : !paths.isEmpty(),
        dump
            ? "--dump takes at most one folder, and no --compare"
            : "name a file or a dump folder");
    UsageErrors.require(!compare || paths.size() == 2, "--compare takes two files or folders");
    Inspector inspector = reading.inspector().withLoader(facts.loader(console::note));
    console.print(
        dump
            ? inspector.dump(command.orElseThrow(), paths.stream().findFirst())
            : compare ? inspector.compare(paths.get(0), paths.get(1)) : inspector.inspect(paths),
        json);
    return 0;
  }
}

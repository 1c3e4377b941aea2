package dev.irreduce.reducer.internal.cli;

import dev.irreduce.reducer.Loader;
import dev.irreduce.reducer.internal.option.FactsOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code reduce learn} command. */
@Command(name = "learn", description = "Print a facts file of guesses about unknown ops.")
final class LearnCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "Valid IR to learn from.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--opt",
      paramLabel = "TOOL",
      description = "An opt tool that reads the files, to ask for types and required attributes.")
  @Nullable String opt;

  @Mixin FactsOptions facts = new FactsOptions();

  LearnCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Loader loader = facts.loader(console::note);
    console.out().print((opt == null ? loader : loader.withOpt(opt)).learn(files));
    return 0;
  }
}

package dev.irreduce.reducer.internal.cli;

import dev.irreduce.reducer.Diff;
import dev.irreduce.reducer.internal.option.FactsOptions;
import dev.irreduce.reducer.internal.option.InputOptions;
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

/** The {@code reduce diff} command. */
@Command(
    name = "diff",
    description = "Compare two programs by their dataflow, or two folders of variants.",
    footer = "%nExit codes: 0 pass, 2 notes, 1 critical, 3 blocked or bad usage.")
final class DiffCommand implements Callable<Integer> {
  static final int BLOCKED = 3;

  private final Console console;

  @Parameters(index = "0", paramLabel = "REFERENCE", description = "The good IR, or a folder.")
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  Path reference;

  @Parameters(index = "1", paramLabel = "GENERATED", description = "The IR to judge, or a folder.")
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  Path generated;

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "Add checks, or what you know of gaps and host faults. May be repeated.")
  List<Path> policies = new ArrayList<>();

  @Option(
      names = "--opt",
      paramLabel = "TOOL",
      description =
          "An opt tool, to read bytecode and to compare generic with custom syntax exactly.")
  @Nullable String opt;

  @Mixin InputOptions reading = new InputOptions();
  @Mixin FactsOptions facts = new FactsOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Also write the report here, as in diff_report.md.")
  @Nullable Path output;

  @Option(names = "--json", description = "Print one JSON line in place of the report.")
  boolean json;

  DiffCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Diff diff =
        Diff.of(reference, generated, reading.applyTo(facts.loader(console::note), opt), policies);
    if (output != null) {
      diff.save(output);
    }
    console.print(diff, json);
    return switch (diff.verdict()) {
      case PASS -> 0;
      case PASS_WITH_NOTES -> 2;
      case FAIL_COMPILER_BUG, FAIL_FIXABLE -> 1;
      case BLOCKED -> BLOCKED;
    };
  }
}

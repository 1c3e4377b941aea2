package dev.irreduce.reducer.internal.cli;

import dev.irreduce.parser.Program;
import dev.irreduce.reducer.AtomicFile;
import dev.irreduce.reducer.Loader;
import dev.irreduce.reducer.internal.option.SectionOptions;
import dev.irreduce.reducer.internal.option.UsageErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code reduce dump} command. */
@Command(
    name = "dump",
    description = "List the sections of an IR dump log, or print the IR before or after a pass.")
final class DumpCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(
      paramLabel = "LOG",
      description = "The output of --mlir-print-ir-after-all, MLIR_ENABLE_DUMP or the like.")
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  Path file;

  @Mixin SectionOptions section = new SectionOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the IR here instead of printing it.")
  @Nullable Path output;

  @Option(names = "--json", description = "List the sections as JSON lines.")
  boolean json;

  DumpCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Loader loader = section.applyTo(Loader.standard().withNotes(console::note));
    if (section.before == null && section.after == null) {
      UsageErrors.require(output == null, "--output goes with --before or --after");
      console.print(loader.sections(file), json);
      return 0;
    }
    Program ir = loader.load(file);
    if (output == null) {
      console.out().print(ir.text());
    } else {
      UsageErrors.require(
          !Files.exists(output) || !Files.isSameFile(output, file),
          output + ": the output would overwrite the log");
      AtomicFile.write(output, ir.bytes());
    }
    return 0;
  }
}

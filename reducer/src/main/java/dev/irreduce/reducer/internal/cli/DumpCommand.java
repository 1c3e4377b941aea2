package dev.irreduce.reducer.internal.cli;

import dev.irreduce.parser.Source;
import dev.irreduce.reducer.internal.evidence.DurableFiles;
import dev.irreduce.reducer.internal.evidence.Json;
import dev.irreduce.reducer.internal.pipeline.DumpLog;
import dev.irreduce.reducer.internal.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "dump",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    sortOptions = false,
    usageHelpWidth = 100,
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
  public Integer call() throws IOException {
    DumpLog log =
        new DumpLog(
            Intake.readable(
                Input.read(file), note -> console.err().println("reduce: " + file + ": " + note)));
    Failure.require(!log.sections().isEmpty(), file + ": has no 'IR Dump' headers");
    Optional<Source> ir = section.choose(log, file.toString()).map(log::ir);
    if (ir.isEmpty()) {
      Failure.require(output == null, "--output goes with --before or --after");
      list(log);
    } else if (output == null) {
      console.out().print(ir.orElseThrow().text());
    } else {
      Failure.require(
          !Files.exists(output) || !Files.isSameFile(output, file),
          output + ": the output would overwrite the log");
      DurableFiles.replace(output, ir.orElseThrow().bytes());
    }
    return 0;
  }

  private void list(DumpLog log) {
    Table table = new Table("section", "line", "when", "pass", "flag", "on", "note");
    DumpLog.Section trouble = log.trouble().orElse(null);
    for (DumpLog.Section each : log.sections()) {
      String when = each.before() ? "before" : "after";
      boolean last = each.equals(trouble);
      boolean failed = each.failed() || (last && each.before());
      String note =
          failed ? "failed" : last ? "the next pass failed" : each.internal() ? "internal" : "";
      table.add(each.number(), each.line(), when, each.pass(), each.flag(), each.scope(), note);
      if (json) {
        console
            .out()
            .println(
                Json.object()
                    .put("section", each.number())
                    .put("line", each.line())
                    .put("when", when)
                    .put("pass", each.pass())
                    .put("flag", each.flag())
                    .put("on", each.scope())
                    .put("failed", failed)
                    .put("internal", each.internal()));
      }
    }
    console.out().print(json ? "" : table);
  }
}

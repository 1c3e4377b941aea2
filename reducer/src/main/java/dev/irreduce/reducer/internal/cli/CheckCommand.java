package dev.irreduce.reducer.internal.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.internal.evidence.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Check that files parse and that every value, block and alias is defined.")
final class CheckCommand implements Callable<Integer> {
  private static final int PROBLEMS_SHOWN = 10;

  private final Console console;

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "MLIR text of any dialect.")
  List<Path> files = new ArrayList<>();

  @Option(names = "--json", description = "Print one JSON line for each file.")
  boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Mixin FactsOptions facts = new FactsOptions();

  CheckCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Facts known = facts.load();
    int status = 0;
    for (Path file : files) {
      try {
        status = Math.max(status, check(Program.read(Input.readIr(file), known)));
      } catch (Failure unreadable) {
        status = Math.max(status, Failure.report(unreadable, console.err()));
        if (json) {
          ObjectNode line =
              Json.object().put("file", file.toString()).put("ok", false).put("ops", 0);
          line.putObject("op_counts");
          line.putArray("problems").addObject().put("message", unreadable.getMessage());
          console.out().println(line);
        }
      }
    }
    return status;
  }

  private int check(Program program) {
    List<Problem> problems = program.problems(PROBLEMS_SHOWN);
    if (json) {
      ObjectNode line =
          Json.object()
              .put("file", program.source().name())
              .put("ok", problems.isEmpty())
              .put("ops", program.ops().size());
      program.opCounts().forEach(line.putObject("op_counts")::put);
      ArrayNode list = line.putArray("problems");
      problems.forEach(
          problem ->
              list.addObject()
                  .put("line", problem.line())
                  .put("column", problem.column())
                  .put("message", problem.message()));
      console.out().println(line);
    } else if (problems.isEmpty()) {
      console
          .out()
          .println(
              program.source().name()
                  + ": ok, "
                  + program.ops().size()
                  + (program.ops().size() == 1 ? " op" : " ops"));
    } else {
      problems.forEach(console.err()::println);
    }
    return problems.isEmpty() ? 0 : Failure.FAILED;
  }
}

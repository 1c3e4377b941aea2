package dev.irreduce.reducer.internal.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.Loader;
import dev.irreduce.reducer.internal.option.FactsOptions;
import dev.irreduce.reducer.internal.option.InputOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code reduce check} command. */
@Command(
    name = "check",
    description = "Check that files parse and that every value, block and alias is defined.")
final class CheckCommand implements Callable<Integer> {
  private static final int PROBLEMS_SHOWN = 10;
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private final Console console;

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "MLIR text of any dialect.")
  List<Path> files = new ArrayList<>();

  @Option(names = "--json", description = "Print one JSON line for each file.")
  boolean json;

  @Option(
      names = "--opt",
      paramLabel = "TOOL",
      description = "An opt tool to print bytecode files as text.")
  @Nullable String opt;

  @Mixin InputOptions input = new InputOptions();
  @Mixin FactsOptions facts = new FactsOptions();

  CheckCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Loader loader = input.applyTo(facts.loader(console::note), opt);
    int status = 0;
    for (Path file : files) {
      try {
        Program program = loader.load(file);
        List<Problem> problems = program.problems(PROBLEMS_SHOWN);
        show(program, problems);
        status = Math.max(status, problems.isEmpty() ? 0 : ExitCodes.FAILED);
      } catch (InputException | ParseException unreadable) {
        status = Math.max(status, ExitCodes.report(unreadable, console.err()));
        if (json) {
          ObjectNode reason =
              unreadable instanceof ParseException placed
                  ? toJson(placed.problem())
                  : JSON.objectNode().put("message", unreadable.getMessage());
          printJson(file.toString(), 0, Map.of(), List.of(reason));
        }
      }
    }
    return status;
  }

  private void show(Program program, List<Problem> problems) {
    int ops = program.ops().size();
    if (json) {
      printJson(
          program.name(),
          ops,
          program.opCounts(),
          problems.stream().map(CheckCommand::toJson).toList());
    } else if (problems.isEmpty()) {
      console.out().println(program.name() + ": ok, " + ops + (ops == 1 ? " op" : " ops"));
    } else {
      problems.forEach(console.err()::println);
    }
  }

  private void printJson(
      String file, int ops, Map<String, Integer> opCounts, List<ObjectNode> problems) {
    ObjectNode line =
        JSON.objectNode().put("file", file).put("ok", problems.isEmpty()).put("ops", ops);
    opCounts.forEach(line.putObject("op_counts")::put);
    line.putArray("problems").addAll(problems);
    console.out().println(line);
  }

  static ObjectNode toJson(Problem problem) {
    return JSON.objectNode()
        .put("line", problem.line())
        .put("column", problem.column())
        .put("message", problem.message());
  }
}

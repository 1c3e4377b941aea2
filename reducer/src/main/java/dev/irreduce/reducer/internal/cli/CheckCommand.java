package dev.irreduce.reducer.internal.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.Loader;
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

@Command(
    name = "check",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    usageHelpWidth = 100,
    description = "Check that files parse and that every value, block and alias is defined.")
final class CheckCommand implements Callable<Integer> {
  private static final int PROBLEMS_SHOWN = 10;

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
          console.out().println(refusal(file, unreadable));
        }
      }
    }
    return status;
  }

  private static ObjectNode refusal(Path file, RuntimeException reason) {
    ObjectNode line =
        JsonNodeFactory.instance
            .objectNode()
            .put("file", file.toString())
            .put("ok", false)
            .put("ops", 0);
    line.putObject("op_counts");
    ObjectNode entry = line.putArray("problems").addObject();
    if (reason instanceof ParseException placed) {
      describe(placed.problem(), entry);
    } else {
      entry.put("message", reason.getMessage());
    }
    return line;
  }

  private static void describe(Problem problem, ObjectNode entry) {
    entry
        .put("line", problem.line())
        .put("column", problem.column())
        .put("message", problem.message());
  }

  private void show(Program program, List<Problem> problems) {
    if (json) {
      ObjectNode line =
          JsonNodeFactory.instance
              .objectNode()
              .put("file", program.name())
              .put("ok", problems.isEmpty())
              .put("ops", program.ops().size());
      program.opCounts().forEach(line.putObject("op_counts")::put);
      ArrayNode list = line.putArray("problems");
      problems.forEach(problem -> describe(problem, list.addObject()));
      console.out().println(line);
    } else if (problems.isEmpty()) {
      console
          .out()
          .println(
              program.name()
                  + ": ok, "
                  + program.ops().size()
                  + (program.ops().size() == 1 ? " op" : " ops"));
    } else {
      problems.forEach(console.err()::println);
    }
  }
}

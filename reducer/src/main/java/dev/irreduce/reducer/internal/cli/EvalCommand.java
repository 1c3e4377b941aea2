package dev.irreduce.reducer.internal.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.Data;
import dev.irreduce.reducer.Evaluation;
import dev.irreduce.reducer.Interpreter;
import dev.irreduce.reducer.Plugin;
import dev.irreduce.reducer.internal.option.FactsOptions;
import dev.irreduce.reducer.internal.option.InputOptions;
import dev.irreduce.reducer.internal.option.UsageErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code reduce eval} command. */
@Command(
    name = "eval",
    description = "Run a program in the interpreter, and print what mlir-runner would print.")
final class EvalCommand implements Callable<Integer> {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private final Console console;

  @Parameters(paramLabel = "FILE", description = "The program.")
  Path file = Path.of("");

  @Option(
      names = "--entry",
      paramLabel = "NAME",
      description = "The function to run (default: main).")
  String entry = "main";

  @Option(
      names = "--launch",
      paramLabel = "FILE",
      description = "Run a Triton kernel with this launch, and print what it stores.")
  @Nullable Path launch;

  @Option(
      names = "--json",
      description = "Print the output, the error bounds and any problem as JSON.")
  boolean json;

  @Option(
      names = "--max-steps",
      paramLabel = "N",
      description = "Give up after this many steps (default: 200000000).")
  @Nullable Long maxSteps;

  @Option(
      names = "--max-memory",
      paramLabel = "MIB",
      description = "Give up if the program holds more than this many MiB (default: 512).")
  @Nullable Integer maxMemory;

  @Option(
      names = "--opt",
      paramLabel = "TOOL",
      description = "An opt tool to print bytecode files as text.")
  @Nullable String opt;

  @Mixin InputOptions input = new InputOptions();
  @Mixin FactsOptions facts = new FactsOptions();

  EvalCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    UsageErrors.require(
        launch == null || entry.equals("main"),
        "--launch runs the public tt.func, so it takes no --entry");
    Interpreter interpreter = interpreter();
    Program program = input.applyTo(facts.loader(console::note), opt).load(file);
    Evaluation evaluation =
        launch == null
            ? interpreter.run(program, entry.replaceFirst("^@", ""))
            : interpreter.launch(program, launch);
    console.out().print(json ? toJson(evaluation) + "\n" : evaluation.output());
    console.out().flush();
    evaluation.problems().forEach(console.err()::println);
    evaluation.undetermined().ifPresent(console.err()::println);
    return switch (evaluation.status()) {
      case FINISHED -> 0;
      case UNDEFINED -> ExitCodes.FAILED;
      case UNSUPPORTED, OVER_LIMIT -> ExitCodes.BAD_INPUT;
    };
  }

  private Interpreter interpreter() {
    Interpreter interpreter = Interpreter.standard();
    for (Plugin plugin : facts.plugins()) {
      interpreter = interpreter.withOps(plugin.meanings());
    }
    if (maxSteps != null) {
      UsageErrors.require(maxSteps > 0, "--max-steps must be positive");
      interpreter = interpreter.withStepLimit(maxSteps);
    }
    if (maxMemory != null) {
      UsageErrors.require(maxMemory > 0, "--max-memory must be positive");
      interpreter = interpreter.withMemoryLimit(maxMemory.longValue() << 20);
    }
    return interpreter;
  }

  private static ObjectNode toJson(Evaluation evaluation) {
    ObjectNode all =
        JSON.objectNode()
            .put("status", evaluation.status().name().toLowerCase(Locale.ROOT))
            .put("output", evaluation.output())
            .put("steps", evaluation.steps());
    all.putArray("results").addAll(evaluation.results().stream().map(EvalCommand::toJson).toList());
    all.putArray("printed").addAll(evaluation.printed().stream().map(EvalCommand::toJson).toList());
    all.putArray("problems")
        .addAll(evaluation.problems().stream().map(CheckCommand::toJson).toList());
    return all.set(
        "undetermined", evaluation.undetermined().map(CheckCommand::toJson).orElse(null));
  }

  /** Jackson writes a NaN or an infinity as a string, so the text stays valid JSON. */
  private static ObjectNode toJson(Data data) {
    ObjectNode node = JSON.objectNode().put("type", data.element().text());
    data.shape().forEach(node.putArray("shape")::add);
    data.values().forEach(node.putArray("values")::addPOJO);
    data.bounds().forEach(node.putArray("bounds")::add);
    return node;
  }
}

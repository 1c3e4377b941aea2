package dev.irreduce.reducer.internal.cli;

import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.search.Hashes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A reduction as its command line describes it. */
final class Request {
  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description =
          "The input, which is never changed (default: piped text, or the only IR file here).")
  @Nullable Path file;

  @Mixin OracleOptions oracle = new OracleOptions();
  @Mixin TritonOptions triton = new TritonOptions();
  @Mixin EditOptions edits = new EditOptions();
  @Mixin InputOptions reading = new InputOptions();
  @Mixin SectionOptions section = new SectionOptions();
  @Mixin InspectOptions inspecting = new InspectOptions();
  @Mixin FactsOptions facts = new FactsOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Where the result goes (default: NAME.reduced.EXT).")
  @Nullable Path output;

  @Option(
      names = "--run-dir",
      paramLabel = "DIR",
      description = "Where the evidence goes (default: FILE.reduce).")
  @Nullable Path runDir;

  @Mixin RunOptions run = new RunOptions();

  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  CommandSpec spec;

  final Arguments arguments;

  /** Where the command was typed. */
  final Path directory;

  /** The test's words, if they follow {@code --} or have been worked out from the input. */
  Optional<List<String>> command;

  Request(Arguments arguments, Path directory) {
    command = arguments.command();
    this.arguments = arguments;
    this.directory = directory;
  }

  /** The request that a run was started with. */
  static Request of(RunHeader header, Console console) {
    Failure.require(
        Files.isDirectory(header.directory()),
        "the run was started in "
            + header.directory()
            + ", which is gone; its test is looked for there");
    Request request = parse(header.arguments(), header.directory(), console);
    if (request.isPipeline()) {
      request.command = Optional.of(header.test().words());
    }
    return request;
  }

  /** Reads a command line as if it had been typed in a folder. */
  static Request parse(List<String> words, Path directory, Console console) {
    Request request = new Request(new Arguments(words), directory);
    String[] options = request.arguments.options();
    try {
      Converters.register(new CommandLine(new ReduceCommand(console, request)))
          .registerConverter(Path.class, directory::resolve)
          .parseArgs(Arrays.copyOfRange(options, request.namesPipeline() ? 1 : 0, options.length));
    } catch (CommandLine.ParameterException e) {
      throw Failure.badInput("in '" + String.join(" ", options) + "': " + e.getMessage());
    }
    return request;
  }

  /** Whether passes are reduced too. With no test at all, the input must bring its passes. */
  boolean isPipeline() {
    return namesPipeline()
        || (arguments.command().isEmpty()
            && oracle.script == null
            && oracle.conditions.isEmpty()
            && triton.compileTarget == null
            && triton.harness == null);
  }

  private boolean namesPipeline() {
    return arguments.all().indexOf("pipeline") == 0;
  }

  void validate() {
    oracle.validate(command, triton.validate());
    run.validate();
  }

  Intake intake(Consumer<String> notes) {
    return reading.intake(
        edits.opt, edits.noOpt ? null : command.orElse(null), facts.load(), notes);
  }

  /** A hash of the options that decide the result. */
  String hash() {
    Set<String> neutral = new HashSet<>(Set.of("--output", "--run-dir"));
    new CommandLine(new RunOptions())
        .getCommandSpec()
        .options()
        .forEach(option -> neutral.add(option.longestName()));
    return Hashes.of(
        spec.options().stream()
                .filter(option -> !neutral.contains(option.longestName()))
                .filter(option -> !option.originalStringValues().isEmpty())
                .map(option -> option.longestName() + option.originalStringValues())
                .sorted()
                .toList()
            + command.orElse(List.of()).toString()
            + isPipeline());
  }
}

package dev.irreduce.reducer.internal.cli;

import dev.irreduce.reducer.Evidence;
import dev.irreduce.reducer.ExternalOracle;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.Loader;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.internal.option.ControlOptions;
import dev.irreduce.reducer.internal.option.Converters;
import dev.irreduce.reducer.internal.option.EditOptions;
import dev.irreduce.reducer.internal.option.FactsOptions;
import dev.irreduce.reducer.internal.option.InputOptions;
import dev.irreduce.reducer.internal.option.InspectOptions;
import dev.irreduce.reducer.internal.option.OracleOptions;
import dev.irreduce.reducer.internal.option.RunOptions;
import dev.irreduce.reducer.internal.option.SectionOptions;
import dev.irreduce.reducer.internal.option.TritonOptions;
import dev.irreduce.reducer.internal.option.UsageErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options of a reduction, and the {@link Reducer} that they describe. */
final class Request {
  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description =
          "The input, which is never changed (default: piped text, or the only IR file here).")
  @Nullable Path file;

  @Mixin OracleOptions oracle = new OracleOptions();
  @Mixin TritonOptions triton = new TritonOptions();
  @Mixin ControlOptions controls = new ControlOptions();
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
  private final Path directory;

  Request(Arguments arguments, Path directory) {
    this.arguments = arguments;
    this.directory = directory;
  }

  /** The reducer that a run was started with. A folder of release 0.1.0 has only its arguments. */
  static Reducer reopen(Evidence run, Console console) throws IOException {
    Optional<Reducer> stored = Reducer.reopen(run);
    UsageErrors.require(
        stored.isPresent() || !run.arguments().isEmpty(),
        run.folder()
            + ": a program started this run, and only that has its test; 'reduce report' and"
            + " 'reduce verify --no-oracle' work without it");
    boolean moved = !Files.isDirectory(run.directory());
    if (moved) {
      console.note(
          "the run was started in "
              + run.directory()
              + ", which is gone, so its test is looked for here");
    }
    return stored.orElseGet(
        () -> parse(run.arguments(), moved ? Path.of("") : run.directory(), console).reducer());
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
      throw new InputException("in '" + String.join(" ", options) + "': " + e.getMessage());
    }
    return request;
  }

  /** Whether passes are reduced too. With no test at all, the input must bring its passes. */
  private boolean isPipeline() {
    return namesPipeline()
        || (arguments.command().isEmpty()
            && oracle.conditions.isEmpty()
            && !namesATest()
            && !oracle.runLines);
  }

  private boolean namesPipeline() {
    return arguments.all().indexOf("pipeline") == 0;
  }

  /** Whether an option names the test. */
  boolean namesATest() {
    return oracle.script != null
        || oracle.ofPlugin != null
        || triton.compileTarget != null
        || triton.harness != null;
  }

  /** The reducer, without the output and the limits on calls and time. */
  Reducer reducer() {
    Reducer reducer =
        oracle.ofPlugin == null
            ? Reducer.using(
                triton
                    .applyTo(oracle.applyTo(test(), inspecting.inspector()))
                    .withDirectory(directory))
            : usingPluginOracle(oracle.ofPlugin);
    reducer =
        run.applyLasting(facts.applyTo(edits.applyTo(controls.applyTo(reducer), directory)))
            .withLoader(section.applyTo(reading.applyTo(Loader.standard(), null)))
            .withCommandLine(arguments.all(), decisiveOptions());
    // A launcher's scratch folder goes beside this one, also when the run is resumed or verified.
    return runDir == null ? reducer : reducer.withRunDir(runDir);
  }

  private ExternalOracle test() {
    Optional<List<String>> command = arguments.command();
    UsageErrors.require(command.filter(List::isEmpty).isEmpty(), "no command after --");
    List<ExternalOracle> tests =
        Stream.of(oracle.tests(), triton.tests(), command.stream().map(ExternalOracle::command))
            .flatMap(each -> each)
            .toList();
    UsageErrors.require(
        tests.size() <= 1,
        "give only one of --oracle, --triton-compile, --triton-harness and -- COMMAND");
    if (oracle.runLines) {
      UsageErrors.require(tests.isEmpty(), "--run-lines is the test, so give no other");
      return ExternalOracle.runLines(namesPipeline());
    }
    if (isPipeline()) {
      return ExternalOracle.pipeline(command.orElse(List.of()));
    }
    // With no test, --while is about the candidate itself.
    return tests.isEmpty() ? ExternalOracle.command(List.of("cat")) : tests.get(0);
  }

  private Reducer usingPluginOracle(String name) {
    UsageErrors.require(
        arguments.command().isEmpty(), "give either --plugin-oracle or -- COMMAND, not both");
    Set<String> ofProcesses = namesIn(new OracleOptions(), new TritonOptions());
    ofProcesses.addAll(Set.of("--launcher", "--scratch"));
    ofProcesses.removeAll(Set.of("--plugin-oracle", "--oracle-arg"));
    given()
        .map(OptionSpec::longestName)
        .forEach(
            option ->
                UsageErrors.require(
                    !ofProcesses.contains(option),
                    option + " is about a test that is a process, which --plugin-oracle is not"));
    return Reducer.usingPluginOracle(name, oracle.arguments);
  }

  /** The options that decide the result, as they were typed. */
  private String decisiveOptions() {
    Set<String> neutral = namesIn(new RunOptions());
    neutral.addAll(Set.of("--output", "--run-dir"));
    return given()
        .filter(option -> !neutral.contains(option.longestName()))
        .map(option -> option.longestName() + option.originalStringValues())
        .sorted()
        .toList()
        .toString();
  }

  private Stream<OptionSpec> given() {
    return spec.options().stream().filter(option -> !option.originalStringValues().isEmpty());
  }

  private static Set<String> namesIn(Object... mixins) {
    return Stream.of(mixins)
        .flatMap(mixin -> new CommandLine(mixin).getCommandSpec().options().stream())
        .map(OptionSpec::longestName)
        .collect(Collectors.toCollection(HashSet::new));
  }
}

package dev.irreduce.reducer.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.oracles.internal.triton.TritonHarness;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.InputErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The input and the test that the settings name, with the processes that the test needs. */
final class Setup implements AutoCloseable {
  final Input input;
  final TestCommand test;

  /** The same test for each target and configuration, by name; empty if there is no such choice. */
  final Map<String, TestCommand> variants;

  private final Runnable closer;

  private Setup(Input input, TestCommand test, Map<String, TestCommand> variants, Runnable closer) {
    this.input = input;
    this.test = test;
    this.variants = variants;
    this.closer = closer;
  }

  static Setup of(
      TestSettings given,
      @Nullable Input input,
      FactTable facts,
      Sandbox bench,
      OracleSettings settings)
      throws IOException, InterruptedException, OracleException {
    return switch (given.kind) {
      case TRITON_HARNESS -> ofTritonHarness(input, given, facts, bench, settings);
      case TRITON_COMPILE -> ofTritonCompile(requireNonNull(input), given, facts, bench);
      case COMMAND, SCRIPT, PIPELINE -> ofCommand(requireNonNull(input), given);
    };
  }

  private static TestCommand commandOf(TestSettings given, Input input) {
    try {
      return given.kind == TestSettings.Kind.SCRIPT
          ? TestCommand.script(given.words.get(0), given.afterTheFirst(), given.directory)
          : TestCommand.command(given.words, input.file(), given.directory);
    } catch (OracleException missing) {
      throw new InputException(String.valueOf(missing.getMessage()));
    }
  }

  private static Setup ofCommand(Input input, TestSettings given) {
    TestCommand test = commandOf(given, input);
    Map<String, TestCommand> variants = new LinkedHashMap<>();
    given.targets.forEach(target -> variants.put(target, test.with("REDUCE_TARGET", target)));
    return new Setup(
        input, variants.values().stream().findFirst().orElse(test), variants, () -> {});
  }

  private static Setup ofTritonCompile(
      Input whole, TestSettings options, FactTable facts, Sandbox bench)
      throws OracleException, InterruptedException {
    boolean prints = !options.conditions.isEmpty();
    Input input = withOneKernel(whole, options.kernel, facts);
    Triton triton = Triton.start(bench);
    Map<String, TestCommand> variants = new LinkedHashMap<>();
    for (String target : options.tritonTargets()) {
      for (List<String> configuration : configurations(options.afterTheFirst())) {
        TestCommand compile = triton.compile(isGpuIr(input), target, configuration);
        variants.put(
            (target + " " + String.join(" ", configuration)).strip(),
            prints ? Triton.printing(compile) : compile);
      }
    }
    return new Setup(
        input,
        variants.values().iterator().next(),
        prints && variants.size() == 1 ? Map.of() : variants,
        triton::close);
  }

  /** The first value of each key; then that with one key at each of its other values. */
  private static List<List<String>> configurations(List<String> options) {
    Map<String, String> first = new LinkedHashMap<>();
    options.forEach(option -> first.putIfAbsent(option.substring(0, option.indexOf('=')), option));
    Set<List<String>> all = new LinkedHashSet<>(List.of(List.copyOf(first.values())));
    for (String option : options) {
      Map<String, String> varied = new LinkedHashMap<>(first);
      varied.put(option.substring(0, option.indexOf('=')), option);
      all.add(List.copyOf(varied.values()));
    }
    return List.copyOf(all);
  }

  /** Without an input, the harness's own kernel is dumped to serve as one. */
  private static Setup ofTritonHarness(
      @Nullable Input given,
      TestSettings options,
      FactTable facts,
      Sandbox bench,
      OracleSettings settings)
      throws OracleException, InterruptedException, IOException {
    TritonHarness harness = TritonHarness.start(bench, options.words.get(0), settings);
    try {
      List<Op> named = given == null ? List.of() : kernels(Program.read(given.source(), facts));
      TritonHarness.Kernel kernel =
          harness.dump(
              options.kernel.isEmpty() && named.size() == 1
                  ? named.get(0).symbol().orElseThrow()
                  : options.kernel);
      Input input =
          given != null
              ? given
              : new Input(
                  Source.of(
                      String.valueOf(kernel.file().getFileName()),
                      Files.readAllBytes(kernel.file())),
                  Optional.empty());
      bench.nameCandidates(input.fileName());

      return new Setup(
          input,
          harness.override(kernel, isGpuIr(input), input.source().bytes(), options.mechanisms),
          Map.of(),
          harness::close);
    } catch (OracleException | InterruptedException | IOException e) {
      harness.close();
      throw e;
    }
  }

  private static boolean isGpuIr(Input input) {
    return Triton.isGpuIr(input.fileName(), input.source().raw());
  }

  private static List<Op> kernels(Program program) {
    return program.ops().stream()
        .filter(
            op ->
                op.has(Trait.FUNCTION)
                    && op.referrers().isEmpty()
                    && op.symbol().isPresent()
                    && !FunctionSignature.isPrivate(op))
        .toList();
  }

  /** Triton compiles one kernel a module, so the others are left out. */
  private static Input withOneKernel(Input input, String name, FactTable facts) {
    Program program = Program.read(input.source(), facts);
    List<Op> kernels = kernels(program);
    List<Op> others =
        kernels.stream().filter(op -> !op.symbol().orElseThrow().equals(name)).toList();
    if (name.isEmpty() && kernels.size() <= 1) {
      return input;
    }
    InputErrors.require(
        others.size() < kernels.size(),
        input.source().name()
            + (name.isEmpty() ? ": has several kernels" : ": has no kernel '" + name + "'")
            + "; pick one with --kernel: "
            + kernels.stream().map(op -> op.symbol().orElseThrow()).collect(joining(", ")));
    return new Input(
        Rewriter.apply(program, others.stream().map(Change.EraseOp::new).toList())
            .orElse(program)
            .source(),
        input.file());
  }

  @Override
  public void close() {
    closer.run();
  }
}

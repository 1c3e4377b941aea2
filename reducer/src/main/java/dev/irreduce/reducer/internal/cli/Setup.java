package dev.irreduce.reducer.internal.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.OracleSettings;
import dev.irreduce.oracles.TestCommand;
import dev.irreduce.oracles.Triton;
import dev.irreduce.oracles.TritonHarness;
import dev.irreduce.oracles.Workbench;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Op;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.Source;
import dev.irreduce.parser.internal.analysis.Signature;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.facts.Trait;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The input and the test that a command line names, with the processes that the test needs. */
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
      Request request, @Nullable Input given, Facts facts, Workbench bench, OracleSettings settings)
      throws IOException, InterruptedException, OracleException {
    TritonOptions triton = request.triton;
    if (triton.harness != null) {
      return ofTritonHarness(given, triton, facts, bench, settings);
    }
    Input input = requireNonNull(given);
    return triton.compileTarget != null
        ? ofTritonCompile(input, triton, facts, bench, !request.oracle.conditions.isEmpty())
        : ofCommand(
            input,
            request.oracle.command(request.command, input, request.directory),
            triton.targets);
  }

  private static Setup ofCommand(Input input, TestCommand test, List<String> targets) {
    Map<String, TestCommand> variants = new LinkedHashMap<>();
    targets.forEach(target -> variants.put(target, test.with("REDUCE_TARGET", target)));
    return new Setup(
        input, variants.values().stream().findFirst().orElse(test), variants, () -> {});
  }

  private static Setup ofTritonCompile(
      Input whole, TritonOptions options, Facts facts, Workbench bench, boolean prints)
      throws OracleException, InterruptedException {
    Input input = withOneKernel(whole, options.kernel, facts);
    Triton triton = Triton.start(bench);
    Map<String, TestCommand> variants = new LinkedHashMap<>();
    for (String target : options.allTargets()) {
      for (List<String> configuration : options.configurations()) {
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

  /** Without an input, the harness's own kernel is dumped to serve as one. */
  private static Setup ofTritonHarness(
      @Nullable Input given,
      TritonOptions options,
      Facts facts,
      Workbench bench,
      OracleSettings settings)
      throws OracleException, InterruptedException, IOException {
    TritonHarness harness = TritonHarness.start(bench, requireNonNull(options.harness), settings);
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
      List<TritonHarness.Mechanism> mechanisms =
          options.mechanism == null
              ? List.of(TritonHarness.Mechanism.values())
              : List.of(options.mechanism);
      return new Setup(
          input,
          harness.override(kernel, isGpuIr(input), input.source().bytes(), mechanisms),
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
                    && !Signature.isPrivate(op))
        .toList();
  }

  /** Triton compiles one kernel a module, so the others are left out. */
  private static Input withOneKernel(Input input, String name, Facts facts) {
    Program program = Program.read(input.source(), facts);
    List<Op> kernels = kernels(program);
    List<Op> others =
        kernels.stream().filter(op -> !op.symbol().orElseThrow().equals(name)).toList();
    if (name.isEmpty() && kernels.size() <= 1) {
      return input;
    }
    Failure.require(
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

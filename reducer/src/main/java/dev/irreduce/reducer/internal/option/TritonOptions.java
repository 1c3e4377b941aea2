package dev.irreduce.reducer.internal.option;

import dev.irreduce.reducer.ExternalOracle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for Triton, and for trying other targets. */
public final class TritonOptions {
  @Option(
      names = "--triton-compile",
      paramLabel = "TARGET",
      description = "The test is Triton's compiler, for a target such as sm90. Needs no GPU.")
  public @Nullable String compileTarget;

  @Option(
      names = "--triton-option",
      paramLabel = "KEY=VALUE",
      description =
          "A compile option, such as num_warps=8. Further values of a key are tried on the result.")
  List<String> options = new ArrayList<>();

  @Option(
      names = "--launch",
      paramLabel = "FILE",
      description =
          "With --triton-compile: the failure is that the TTGIR computes something else than the"
              + " TTIR on this launch.")
  @Nullable Path launch;

  @Option(
      names = "--target",
      paramLabel = "TARGET",
      description =
          "Also compile the result for this target. A script finds it in REDUCE_TARGET, and is"
              + " reduced on the first. May be repeated.")
  List<String> targets = new ArrayList<>();

  @Option(
      names = "--triton-harness",
      paramLabel = "COMMAND",
      description = "The test is this program, with its kernel replaced by the candidate.")
  public @Nullable String harness;

  @Option(
      names = "--triton-override",
      paramLabel = "HOW",
      description =
          "How the harness is given the candidate: ir-override or directory (default: the first"
              + " that works).")
  ExternalOracle.@Nullable TritonOverride mechanism;

  @Option(
      names = "--kernel",
      paramLabel = "NAME",
      description = "The kernel to reduce, if there are several.")
  String kernel = "";

  /** The tests that these options name. */
  public Stream<ExternalOracle> tests() {
    UsageErrors.require(
        compileTarget != null || options.isEmpty(), "--triton-option goes with --triton-compile");
    UsageErrors.require(
        launch == null || (compileTarget != null && options.isEmpty()),
        "--launch goes with --triton-compile, and has the compile options in its file");
    return Stream.concat(
        Stream.ofNullable(compileTarget)
            .map(
                target ->
                    launch == null
                        ? ExternalOracle.tritonCompile(target, options)
                        : ExternalOracle.tritonLaunch(target, launch)),
        Stream.ofNullable(harness).map(ExternalOracle::tritonHarness));
  }

  public ExternalOracle applyTo(ExternalOracle plain) {
    ExternalOracle test = plain.withTargets(targets).withKernel(kernel);
    return mechanism == null ? test : test.withTritonOverride(mechanism);
  }
}

package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.TritonHarness;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for Triton, and for trying other targets. */
final class TritonOptions {
  @Option(
      names = "--triton-compile",
      paramLabel = "TARGET",
      description = "The test is Triton's compiler, for a target such as sm90. Needs no GPU.")
  @Nullable String compileTarget;

  @Option(
      names = "--triton-option",
      paramLabel = "KEY=VALUE",
      description =
          "A compile option, such as num_warps=8. Further values of a key are tried on the result.")
  List<String> options = new ArrayList<>();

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
  @Nullable String harness;

  @Option(
      names = "--triton-override",
      paramLabel = "HOW",
      description = "ir-override or directory (default: the first that works).")
  TritonHarness.@Nullable Mechanism mechanism;

  @Option(
      names = "--kernel",
      paramLabel = "NAME",
      description = "The kernel to reduce, if there are several.")
  String kernel = "";

  /** How many tests these options name. */
  int validate() {
    Failure.require(
        compileTarget != null || options.isEmpty(), "--triton-option goes with --triton-compile");
    Failure.require(
        harness != null || mechanism == null, "--triton-override goes with --triton-harness");
    Failure.require(
        harness != null || compileTarget != null || kernel.isEmpty(),
        "--kernel goes with --triton-compile or --triton-harness");
    Failure.require(
        harness == null || targets.isEmpty(),
        "--target does not go with --triton-harness, which compiles for its own GPU");
    options.forEach(
        option ->
            Failure.require(
                option.matches("\\w+=.+"), "--triton-option '" + option + "' is not KEY=VALUE"));
    if (compileTarget != null) {
      allTargets()
          .forEach(
              target ->
                  Failure.require(
                      target.matches("sm\\d{2,3}|gfx\\w+"),
                      "'" + target + "' is not a target such as sm90 or gfx942"));
    }
    return (compileTarget == null ? 0 : 1) + (harness == null ? 0 : 1);
  }

  List<String> allTargets() {
    return Stream.concat(Stream.ofNullable(compileTarget), targets.stream())
        .map(target -> target.replaceAll("^sm_?(\\d+)a?$", "sm$1"))
        .distinct()
        .toList();
  }

  /** The first value of each key; then that with one key at each of its other values. */
  List<List<String>> configurations() {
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
}

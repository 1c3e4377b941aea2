package dev.irreduce.reducer.internal.triton;

import static dev.irreduce.reducer.internal.inspect.KernelStage.LLIR;
import static dev.irreduce.reducer.internal.inspect.KernelStage.PTX;
import static dev.irreduce.reducer.internal.triton.TritonKernels.TTGIR;
import static dev.irreduce.reducer.internal.triton.TritonKernels.TTIR;
import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.reducer.internal.inspect.IrView;
import dev.irreduce.reducer.internal.inspect.KernelStage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Looks for signs that a dump's stages come from different compilations, as a stale cache causes.
 */
final class StageConsistency {
  private static final Map<String, Pattern> KERNEL =
      Map.of(
          TTIR, Pattern.compile("tt\\.func public @([\\w$]+)"),
          TTGIR, Pattern.compile("tt\\.func public @([\\w$]+)"),
          LLIR, Pattern.compile("define [^@\\n]*_kernel [^@\\n]*@([\\w$]+)"),
          PTX, Pattern.compile("\\.entry\\s+([\\w$]+)"));
  private static final Map<String, Pattern> TARGET =
      Map.of(
          TTGIR,
          Pattern.compile("target\"? = \"cuda:(\\d+)\""),
          PTX,
          Pattern.compile("\\.target\\s+sm_(\\d+)"));
  private static final Map<String, Pattern> THREADS =
      Map.of(
          LLIR,
          Pattern.compile("\"nvvm\\.(?:req|max)ntid\"=\"(\\d{1,9})"),
          PTX,
          Pattern.compile("\\.(?:req|max)ntid\\s+(\\d{1,9})"));
  private static final Pattern WARPS = Pattern.compile("num-warps\" = (\\d{1,6})");
  private static final int WARP = 32;

  private StageConsistency() {}

  static List<String> warnings(Map<String, KernelStage> stages) {
    List<String> warnings = new ArrayList<>();
    compare("kernel", find(KERNEL, stages), warnings);
    compare("target", find(TARGET, stages), warnings);
    Map<String, String> threads = new LinkedHashMap<>();
    // A kernel with specialised warps has more threads than its num-warps says.
    if (stages.get(TTGIR) instanceof IrView gpu
        && gpu.program.ops().stream().noneMatch(op -> op.has(Trait.CAPTURES))) {
      find(Map.of(TTGIR, WARPS), stages)
          .forEach((stage, warps) -> threads.put(stage, "" + Integer.parseInt(warps) * WARP));
    }
    threads.putAll(find(THREADS, stages));
    compare("number of threads", threads, warnings);

    // Lowering can lose source lines but not add any, so the first stage with lines has them all.
    String first = "";
    Set<String> known = new HashSet<>();
    for (Map.Entry<String, KernelStage> stage : stages.entrySet()) {
      TreeSet<String> lines = new TreeSet<>(stage.getValue().sourceLines());
      if (known.isEmpty()) {
        first = stage.getKey();
        known.addAll(lines);
      }
      lines.removeIf(line -> known.contains(line) || line.endsWith(":0"));
      if (!lines.isEmpty()) {
        warnings.add(
            "the %s has code from %s, which the %s has not"
                .formatted(stage.getKey(), lines.first(), first));
      }
    }
    return warnings;
  }

  /** For each stage that has a pattern, the first group of its first match. */
  private static Map<String, String> find(
      Map<String, Pattern> patterns, Map<String, KernelStage> stages) {
    Map<String, String> found = new LinkedHashMap<>();
    stages.forEach(
        (stage, content) ->
            Optional.ofNullable(patterns.get(stage))
                .flatMap(pattern -> pattern.matcher(content.source().raw()).results().findFirst())
                .ifPresent(match -> found.put(stage, match.group(1))));
    return found;
  }

  private static void compare(String what, Map<String, String> values, List<String> warnings) {
    if (values.values().stream().distinct().count() > 1) {
      Stream<String> each =
          values.entrySet().stream().map(entry -> entry.getValue() + " in the " + entry.getKey());
      warnings.add("the " + what + " is " + each.collect(joining(", but ")));
    }
  }
}

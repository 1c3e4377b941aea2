package dev.irreduce.reducer.internal.inspect;

import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Looks for signs that a dump's stages come from different compilations, as a stale cache causes.
 */
final class Consistency {
  private static final Map<KernelStage, Pattern> KERNEL =
      Map.of(
          KernelStage.TTIR, Pattern.compile("tt\\.func public @([\\w$]+)"),
          KernelStage.TTGIR, Pattern.compile("tt\\.func public @([\\w$]+)"),
          KernelStage.LLIR, Pattern.compile("define [^@\\n]*_kernel [^@\\n]*@([\\w$]+)"),
          KernelStage.PTX, Pattern.compile("\\.entry\\s+([\\w$]+)"));
  private static final Map<KernelStage, Pattern> TARGET =
      Map.of(
          KernelStage.TTGIR,
          Pattern.compile("target\"? = \"cuda:(\\d+)\""),
          KernelStage.PTX,
          Pattern.compile("\\.target\\s+sm_(\\d+)"));
  private static final Map<KernelStage, Pattern> THREADS =
      Map.of(
          KernelStage.LLIR,
          Pattern.compile("\"nvvm\\.(?:req|max)ntid\"=\"(\\d{1,9})"),
          KernelStage.PTX,
          Pattern.compile("\\.(?:req|max)ntid\\s+(\\d{1,9})"));
  private static final Pattern WARPS = Pattern.compile("num-warps\" = (\\d{1,6})");
  private static final int WARP = 32;

  private Consistency() {}

  static List<String> of(
      Map<KernelStage, Source> stages, Map<KernelStage, IrView> views, Optional<Ptx> ptx) {
    List<String> warnings = new ArrayList<>();
    compare("kernel", find(KERNEL, stages), warnings);
    compare("target", find(TARGET, stages), warnings);
    Map<KernelStage, String> threads = find(THREADS, stages);
    IrView gpu = views.get(KernelStage.TTGIR);
    // Specialised warps come on top of those that the module states.
    if (gpu != null && gpu.program.ops().stream().noneMatch(op -> op.has(Trait.CAPTURES))) {
      find(Map.of(KernelStage.TTGIR, WARPS), stages)
          .forEach((stage, warps) -> threads.put(stage, "" + Integer.parseInt(warps) * WARP));
    }
    compare("number of threads", threads, warnings);

    // Lowering can lose source lines, but not find new ones.
    Map<KernelStage, Set<String>> lines = new EnumMap<>(KernelStage.class);
    views.forEach((stage, view) -> lines.put(stage, view.sourceLines()));
    ptx.ifPresent(code -> lines.put(KernelStage.PTX, code.sourceLines()));
    lines.values().removeIf(Set::isEmpty);
    lines.entrySet().stream()
        .findFirst()
        .ifPresent(
            first ->
                lines.forEach(
                    (stage, own) ->
                        own.stream()
                            .filter(
                                line -> !first.getValue().contains(line) && !line.endsWith(":0"))
                            .sorted()
                            .findFirst()
                            .ifPresent(
                                line ->
                                    warnings.add(
                                        "the "
                                            + stage.label()
                                            + " has code from "
                                            + line
                                            + ", which the "
                                            + first.getKey().label()
                                            + " has not"))));
    return warnings;
  }

  private static Map<KernelStage, String> find(
      Map<KernelStage, Pattern> patterns, Map<KernelStage, Source> stages) {
    Map<KernelStage, String> found = new EnumMap<>(KernelStage.class);
    stages.forEach(
        (stage, source) ->
            Optional.ofNullable(patterns.get(stage))
                .flatMap(pattern -> pattern.matcher(source.raw()).results().findFirst())
                .ifPresent(match -> found.put(stage, match.group(1))));
    return found;
  }

  private static void compare(String what, Map<KernelStage, String> values, List<String> warnings) {
    if (values.values().stream().distinct().count() > 1) {
      warnings.add(
          "the "
              + what
              + " is "
              + values.entrySet().stream()
                  .map(entry -> entry.getValue() + " in the " + entry.getKey().label())
                  .collect(joining(", but ")));
    }
  }
}

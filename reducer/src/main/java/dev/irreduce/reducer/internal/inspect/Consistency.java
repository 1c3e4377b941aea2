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
  private static final Map<Stage, Pattern> KERNEL =
      Map.of(
          Stage.TTIR, Pattern.compile("tt\\.func public @([\\w$]+)"),
          Stage.TTGIR, Pattern.compile("tt\\.func public @([\\w$]+)"),
          Stage.LLIR, Pattern.compile("define [^@\\n]*_kernel [^@\\n]*@([\\w$]+)"),
          Stage.PTX, Pattern.compile("\\.entry\\s+([\\w$]+)"));
  private static final Map<Stage, Pattern> TARGET =
      Map.of(
          Stage.TTGIR,
          Pattern.compile("target\"? = \"cuda:(\\d+)\""),
          Stage.PTX,
          Pattern.compile("\\.target\\s+sm_(\\d+)"));
  private static final Map<Stage, Pattern> THREADS =
      Map.of(
          Stage.LLIR,
          Pattern.compile("\"nvvm\\.(?:req|max)ntid\"=\"(\\d{1,9})"),
          Stage.PTX,
          Pattern.compile("\\.(?:req|max)ntid\\s+(\\d{1,9})"));
  private static final Pattern WARPS = Pattern.compile("num-warps\" = (\\d{1,6})");
  private static final int WARP = 32;

  private Consistency() {}

  static List<String> of(Map<Stage, Source> stages, Map<Stage, IrView> views, Optional<Ptx> ptx) {
    List<String> warnings = new ArrayList<>();
    compare("kernel", find(KERNEL, stages), warnings);
    compare("target", find(TARGET, stages), warnings);
    Map<Stage, String> threads = find(THREADS, stages);
    IrView gpu = views.get(Stage.TTGIR);
    // Specialised warps come on top of those that the module states.
    if (gpu != null && gpu.program.ops().stream().noneMatch(op -> op.has(Trait.CAPTURES))) {
      find(Map.of(Stage.TTGIR, WARPS), stages)
          .forEach((stage, warps) -> threads.put(stage, "" + Integer.parseInt(warps) * WARP));
    }
    compare("number of threads", threads, warnings);

    // Lowering can lose source lines, but not find new ones.
    Map<Stage, Set<String>> lines = new EnumMap<>(Stage.class);
    views.forEach((stage, view) -> lines.put(stage, view.sourceLines()));
    ptx.ifPresent(code -> lines.put(Stage.PTX, code.sourceLines()));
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

  private static Map<Stage, String> find(Map<Stage, Pattern> patterns, Map<Stage, Source> stages) {
    Map<Stage, String> found = new EnumMap<>(Stage.class);
    stages.forEach(
        (stage, source) ->
            Optional.ofNullable(patterns.get(stage))
                .flatMap(pattern -> pattern.matcher(source.raw()).results().findFirst())
                .ifPresent(match -> found.put(stage, match.group(1))));
    return found;
  }

  private static void compare(String what, Map<Stage, String> values, List<String> warnings) {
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

package dev.irreduce.reducer.internal.inspect;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the stages of one kernel show. The lowest stage that can tell a fact gives it. */
public final class Inspection {
  private static final Pattern OP_COUNT = Pattern.compile("(op|op_in_loop):(.+)");

  private final String name;
  private final Patterns patterns;
  private final Map<KernelStage, Source> stages;
  private final Map<KernelStage, IrView> views = new EnumMap<>(KernelStage.class);
  private final Optional<Ptx> ptx;
  private final Map<String, Long> facts = new HashMap<>();
  private String unknownBecause = "there is no PTX";

  /**
   * Reads a kernel's stages.
   *
   * @throws ParseException if one is malformed MLIR
   */
  public Inspection(
      String name, Map<KernelStage, Source> stages, FactTable dialects, Patterns patterns) {
    this.name = name;
    this.patterns = patterns;
    this.stages = new TreeMap<>(stages);
    this.stages.forEach(
        (stage, source) -> {
          if (stage.isMlir()) {
            views.put(stage, new IrView(Program.parse(source, dialects), patterns));
          }
        });
    ptx = Optional.ofNullable(stages.get(KernelStage.PTX)).map(source -> new Ptx(source, patterns));
    ir().ifPresent(view -> facts.putAll(view.facts()));
    ptx.or(
            () ->
                Optional.ofNullable(stages.get(KernelStage.LLIR))
                    .map(source -> Ptx.inlinedIn(source, patterns)))
        .ifPresent(code -> facts.putAll(code.facts()));
  }

  /** Adds registers and spills. */
  public void measure(Assembler assembler) throws InterruptedException {
    if (ptx.isPresent()) {
      Assembler.Usage usage = assembler.of(ptx.orElseThrow());
      facts.putAll(usage.facts());
      unknownBecause = usage.reason();
    }
  }

  public String name() {
    return name;
  }

  public Map<KernelStage, Source> stages() {
    return stages;
  }

  /** The lowest stage that is MLIR. */
  public Optional<IrView> ir() {
    return views.values().stream().reduce((higher, lower) -> lower);
  }

  public Optional<Ptx> ptx() {
    return ptx;
  }

  /** Every fact by name, empty where no stage tells it. */
  public Map<String, OptionalLong> facts() {
    Map<String, OptionalLong> all = new LinkedHashMap<>();
    patterns.facts().forEach(fact -> all.put(fact, fact(fact)));
    return all;
  }

  /** One of {@link #facts}, or {@code op:NAME} or {@code op_in_loop:NAME}. */
  public OptionalLong fact(String fact) {
    Matcher op = OP_COUNT.matcher(fact);
    return op.matches()
        ? ir().stream()
            .mapToLong(view -> view.count(op.group(2), op.group(1).equals("op_in_loop")))
            .findFirst()
        : Stream.ofNullable(facts.get(fact)).mapToLong(value -> value).findFirst();
  }

  static boolean isFact(String fact, Patterns patterns) {
    return OP_COUNT.matcher(fact).matches() || patterns.facts().contains(fact);
  }

  /** Why registers and spills are unknown, or empty. */
  public String unknownBecause() {
    return unknownBecause;
  }

  public List<String> unrecognised() {
    return Stream.concat(
            ir().stream().flatMap(view -> view.unrecognised().stream()),
            ptx.stream().flatMap(code -> code.unrecognised().stream()))
        .toList();
  }

  /** The signs that the stages come from different compilations. */
  public List<String> warnings() {
    return Consistency.of(stages, views, ptx);
  }
}

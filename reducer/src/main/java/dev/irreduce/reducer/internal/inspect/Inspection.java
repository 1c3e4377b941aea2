package dev.irreduce.reducer.internal.inspect;

import dev.irreduce.reducer.Inspector;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The facts of one kernel. Each comes from the lowest of its stages that can tell it. */
public final class Inspection implements Inspector.Kernel {
  private static final Pattern OP_COUNT = Pattern.compile("(op|op_in_loop):(.+)");

  final Map<String, KernelStage> stages;

  /** The lowest stage that is MLIR. */
  final Optional<IrView> ir;

  final Optional<Ptx> ptx;

  /** Why registers and spills are unknown, or empty. */
  String unknownBecause = "there is no PTX";

  private final String name;
  private final List<String> warnings;
  private final Patterns patterns;
  private final Map<String, Long> facts = new HashMap<>();

  /** Takes the stages by their names, in the order in which the compiler makes them. */
  public Inspection(
      String name, Map<String, KernelStage> stages, List<String> warnings, Patterns patterns) {
    this.name = name;
    this.stages = stages;
    this.warnings = List.copyOf(warnings);
    this.patterns = patterns;
    ir =
        stages.values().stream()
            .filter(IrView.class::isInstance)
            .map(IrView.class::cast)
            .reduce((higher, lower) -> lower);
    ptx = Optional.ofNullable((Ptx) stages.get(KernelStage.PTX));
    ir.ifPresent(view -> facts.putAll(view.facts()));
    Optional.ofNullable(stages.getOrDefault(KernelStage.PTX, stages.get(KernelStage.LLIR)))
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

  @Override
  public String name() {
    return name;
  }

  @Override
  public Map<String, OptionalLong> facts() {
    Map<String, OptionalLong> all = new LinkedHashMap<>();
    patterns.facts().forEach(fact -> all.put(fact, fact(fact)));
    return all;
  }

  @Override
  public OptionalLong fact(String fact) {
    requireFact(fact, patterns);
    Matcher op = OP_COUNT.matcher(fact);
    return op.matches()
        ? ir.stream()
            .mapToLong(view -> view.count(op.group(2), op.group(1).equals("op_in_loop")))
            .findFirst()
        : Stream.ofNullable(facts.get(fact)).mapToLong(value -> value).findFirst();
  }

  /** Throws {@link IllegalArgumentException} unless there is a fact of this name. */
  static void requireFact(String fact, Patterns patterns) {
    if (!OP_COUNT.matcher(fact).matches() && !patterns.facts().contains(fact)) {
      String known = "op:NAME, op_in_loop:NAME, " + String.join(", ", patterns.facts());
      throw new IllegalArgumentException("there is no fact '" + fact + "'; there are " + known);
    }
  }

  @Override
  public List<String> unrecognised() {
    return Stream.concat(
            ir.stream().flatMap(view -> view.unrecognised().stream()),
            ptx.stream().flatMap(code -> code.unrecognised().stream()))
        .toList();
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }
}

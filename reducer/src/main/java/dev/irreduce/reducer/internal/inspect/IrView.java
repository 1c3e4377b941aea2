package dev.irreduce.reducer.internal.inspect;

import static java.util.stream.Collectors.toSet;

import dev.irreduce.parser.internal.analysis.ShapedType;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.input.SourcePlaces;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the ops, layouts, layout conversions and shared buffers of one MLIR file. */
public final class IrView implements KernelStage {
  static final List<String> OWN_FACTS =
      List.of(
          "ops",
          "functions",
          "loops",
          "calls",
          "allocations",
          "loads",
          "stores",
          "layouts",
          "conversions_in_loop",
          "shared_bytes",
          "pipeline_depth");

  private static final Pattern PLACE = Pattern.compile("\"([^\"]+)\":(\\d+):\\d+");
  private static final Pattern BITS = Pattern.compile("(?:[su]?i|[bt]?f)(\\d{1,3}).*");

  public final Program program;
  private final Patterns patterns;
  private final Types types;
  private final Map<String, List<Op>> byFact = new HashMap<>();
  private final BitSet inLoop = new BitSet();

  /** A layout conversion. {@code source} is the place in the kernel's own code, or empty. */
  record Conversion(int line, String from, String to, String source, boolean inLoop) {}

  /**
   * A buffer in shared memory. {@code stages} is its depth if it feeds a pipelined loop, else 0.
   */
  record Buffer(
      int line, String type, int stages, String source, boolean inLoop, OptionalLong bytes) {}

  /** A layout, under its alias if it has one. Its kind is empty if no pattern knows it. */
  record Layout(String name, String kind, String text) {}

  public IrView(Program program, Patterns patterns) {
    this.program = program;
    this.patterns = patterns;
    types = new Types(program);
    Map<String, List<String>> kinds = new HashMap<>();
    for (Op op : program.ops()) {
      Op parent = op.parent();
      inLoop.set(op.id(), parent != null && (parent.isLoop() || inLoop.get(parent.id())));
      kinds
          .computeIfAbsent(op.name(), name -> Patterns.kinds(patterns.ops, name))
          .forEach(fact -> byFact.computeIfAbsent(fact, key -> new ArrayList<>()).add(op));
    }
  }

  private List<Op> ops(String fact) {
    return byFact.getOrDefault(fact, List.of());
  }

  @Override
  public Source source() {
    return program.source();
  }

  /** {@code shared_bytes} is left out if the size of a buffer is unknown. */
  @Override
  public Map<String, Long> facts() {
    Map<String, Long> facts = new LinkedHashMap<>();
    facts.put("ops", (long) program.ops().size());
    facts.put("functions", (long) functions().size());
    facts.put("loops", program.ops().stream().filter(Op::isLoop).count());
    facts.put("calls", count(Trait.CALL));
    facts.put("allocations", count(Trait.ALLOCATES));
    facts.put("loads", count(Trait.READS));
    facts.put("stores", count(Trait.STORE));
    facts.put("layouts", (long) layouts().size());
    patterns.ops.keySet().forEach(fact -> facts.put(fact, (long) ops(fact).size()));
    facts.put(
        "conversions_in_loop",
        ops("conversions").stream().filter(op -> inLoop.get(op.id())).count());
    List<Buffer> buffers = buffers();
    if (buffers.stream().allMatch(buffer -> buffer.bytes().isPresent())) {
      facts.put(
          "shared_bytes", buffers.stream().mapToLong(buffer -> buffer.bytes().orElse(0)).sum());
    }
    facts.put("pipeline_depth", buffers.stream().mapToLong(Buffer::stages).max().orElse(0));
    return facts;
  }

  private long count(Trait trait) {
    return program.ops().stream().filter(op -> op.has(trait)).count();
  }

  /** How many ops of a name there are, anywhere or inside loops. */
  long count(String name, boolean onlyInLoops) {
    return program.ops().stream()
        .filter(op -> op.name().equals(name) && (!onlyInLoops || inLoop.get(op.id())))
        .count();
  }

  List<String> functions() {
    return program.ops().stream()
        .filter(op -> op.has(Trait.FUNCTION))
        .flatMap(op -> op.symbol().stream())
        .map(Source::decode)
        .toList();
  }

  List<Conversion> conversions() {
    return ops("conversions").stream()
        .map(
            op ->
                new Conversion(
                    line(op),
                    typeText(op.uses().stream().map(Use::value)),
                    typeText(op.results().stream()),
                    sourceLine(op),
                    inLoop.get(op.id())))
        .toList();
  }

  List<Buffer> buffers() {
    Set<Op> copies = new HashSet<>(ops("async_copies"));
    copies.addAll(ops("tma_copies"));
    List<Buffer> buffers = new ArrayList<>();
    for (Op op : ops("shared_allocs")) {
      String type = typeText(op.results().stream());
      Optional<ShapedType> shaped =
          ShapedType.parse(types.resolved(type))
              .filter(
                  each -> each.dimensions().stream().allMatch(size -> size.matches("\\d{1,9}")));
      List<Long> sizes =
          shaped.stream().flatMap(each -> each.dimensions().stream()).map(Long::parseLong).toList();
      OptionalLong bits = shaped.map(each -> bits(each.element())).orElse(OptionalLong.empty());
      long elements = sizes.stream().reduce(1L, (a, b) -> a * b);
      OptionalLong bytes = bits.stream().map(each -> (each + 7) / 8 * elements).findFirst();
      boolean pipelined = !sizes.isEmpty() && isFilledBySlices(op, sizes.size(), copies);
      int stages = pipelined ? sizes.get(0).intValue() : 0;
      buffers.add(new Buffer(line(op), type, stages, sourceLine(op), inLoop.get(op.id()), bytes));
    }
    return buffers;
  }

  private static OptionalLong bits(String element) {
    Matcher bits = BITS.matcher(element);
    return bits.matches()
        ? OptionalLong.of(element.startsWith("tf") ? 32 : Long.parseLong(bits.group(1)))
        : element.contains("ptr") ? OptionalLong.of(64) : OptionalLong.empty();
  }

  /**
   * Whether asynchronous copies fill a buffer one slice at a time, as a pipelined loop does. A
   * 3x128x64 buffer that is copied to through 128x64 views has three stages.
   */
  private boolean isFilledBySlices(Op allocation, int rank, Set<Op> copies) {
    return allocation.results().stream()
        .flatMap(buffer -> buffer.uses().stream())
        .flatMap(use -> Stream.concat(use.op().results().stream(), captured(use)))
        .filter(
            view ->
                ShapedType.parse(types.resolved(typeText(Stream.of(view))))
                    .filter(shaped -> shaped.dimensions().size() == rank - 1)
                    .isPresent())
        .flatMap(view -> view.uses().stream())
        .anyMatch(use -> copies.contains(use.op()));
  }

  /** If a use passes a buffer into regions (of other warps), the views taken of it in there. */
  private static Stream<Value> captured(Use use) {
    return !use.op().has(Trait.CAPTURES)
        ? Stream.empty()
        : use.op().regions().stream()
            .map(region -> region.entry().arguments())
            .filter(arguments -> use.index() < arguments.size())
            .flatMap(arguments -> arguments.get(use.index()).uses().stream())
            .flatMap(inner -> inner.op().results().stream());
  }

  List<Layout> layouts() {
    Tokens tokens = program.tokens();
    Map<String, Layout> layouts = new LinkedHashMap<>();
    for (int token = 0; token < tokens.count(); token++) {
      String name = tokens.is(token, Kind.HASH) ? tokens.text(token) : "";
      if (!name.isEmpty() && tokens.is(token + 1, Kind.LESS)) {
        String kind = Patterns.kinds(patterns.layouts, name).stream().findFirst().orElse("");
        if (!kind.isEmpty() || patterns.watches("layouts", name)) {
          String text = Source.decode(tokens.text(new Range(token, tokens.after(token + 1))));
          boolean aliased = tokens.is(token - 1, Kind.EQUALS) && tokens.is(token - 2, Kind.HASH);
          layouts.putIfAbsent(text, new Layout(aliased ? tokens.text(token - 2) : "", kind, text));
        }
      }
    }
    return List.copyOf(layouts.values());
  }

  /** The ops and layouts of GPU dialects that neither the patterns nor the dialect facts know. */
  List<String> unrecognised() {
    return Stream.concat(
            program.ops().stream()
                .filter(op -> !op.facts().isListed())
                .map(Op::name)
                .distinct()
                .filter(name -> patterns.watches("ops", name))
                .filter(name -> Patterns.kinds(patterns.ops, name).isEmpty()),
            layouts().stream()
                .filter(layout -> layout.kind().isEmpty())
                .map(layout -> layout.text().replaceFirst("(?s)<.*", "")))
        .distinct()
        .toList();
  }

  @Override
  public Set<String> sourceLines() {
    return PLACE
        .matcher(program.source().raw())
        .results()
        .map(match -> match.group(1).replaceFirst(".*/", "") + ":" + match.group(2))
        .collect(toSet());
  }

  private String typeText(Stream<Value> values) {
    return values
        .findFirst()
        .map(types::of)
        .map(ValueType::text)
        .map(Source::decode)
        .orElse("unknown");
  }

  private int line(Op op) {
    return program.source().line(op.span().start());
  }

  /** The {@code file:line} of an op's location. For inlined code it is the outermost call. */
  private String sourceLine(Op op) {
    return SourcePlaces.of(op, program).stream().reduce("", (inner, outer) -> outer);
  }
}

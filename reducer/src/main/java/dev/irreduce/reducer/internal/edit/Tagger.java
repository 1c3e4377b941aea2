package dev.irreduce.reducer.internal.edit;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.analysis.Flow;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.ShapedType;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what a change does to a program's meaning. In doubt it gives the weaker tag. */
public final class Tagger {
  private final Program program;
  private final Types types;
  private @Nullable BitSet sensitive;
  private final Map<Op, List<Op>> accesses = new HashMap<>();
  private final Map<String, Boolean> addressTypes = new HashMap<>();

  Tagger(Program program, Types types) {
    this.program = program;
    this.types = types;
  }

  /** Whether removing the op itself changes nothing but its results. */
  public static boolean isHarmless(Op op) {
    return op.has(Trait.PURE) || op.has(Trait.READS) || op.has(Trait.ALLOCATES);
  }

  /** The tag for removing an op with its regions. What replaces its results is not counted. */
  public Tag erasing(Op op) {
    return erasing(op, other -> !op.contains(other));
  }

  /** The same when several ops are removed at once, and {@code remains} says which stay. */
  public Tag erasing(Op op, Predicate<Op> remains) {
    if (op.symbol().isPresent() && op.results().isEmpty()) {
      return FunctionSignature.isPrivate(op) ? Tag.PRESERVE : Tag.REPLACE;
    }
    Tag tag = Tag.PRESERVE;
    for (Op inner : program.ops().subList(op.id(), op.lastNestedId() + 1)) {
      if (inner.has(Trait.BARRIER) || (!isHarmless(inner) && mayInitialise(inner, remains))) {
        return Tag.RELAX;
      }
      tag = isHarmless(inner) ? tag : Tag.REPLACE;
    }
    return tag;
  }

  /** The tag for removing blocks or regions, so that their ops do not run. */
  public Tag skipping(List<Op> ops) {
    return ops.stream().map(this::erasing).reduce(Tag.REPLACE, Tag::weakest);
  }

  /** The tag for running ops without their condition, which may have kept a division valid. */
  public Tag forcing(List<Op> ops) {
    boolean alwaysDefined =
        ops.stream()
            .flatMap(op -> program.ops().subList(op.id(), op.lastNestedId() + 1).stream())
            .allMatch(
                op ->
                    op.has(Trait.PURE)
                        && op.successors().isEmpty()
                        && namedSensitive(op)
                            .allMatch(
                                use ->
                                    Constants.integer(use.value()).isPresent()
                                        && (op.has(Trait.LOOP)
                                            || !Constants.is(use.value(), false))));
    return alwaysDefined ? Tag.REPLACE : Tag.RELAX;
  }

  /** The tag for replacing a value by another that is defined. */
  public Tag changing(Value value) {
    return value.uses().isEmpty()
        ? Tag.PRESERVE
        : sensitive().get(value.id()) ? Tag.RELAX : Tag.REPLACE;
  }

  /** The tag for removing an op and replacing its results by other values that are defined. */
  public Tag replacing(Op op) {
    return erasing(op).weakest(changing(op.results()));
  }

  public Tag changing(List<Value> values) {
    return values.stream().map(this::changing).reduce(Tag.PRESERVE, Tag::weakest);
  }

  /** Whether an op may write fresh memory that a remaining op goes on to read. */
  private boolean mayInitialise(Op writer, Predicate<Op> remains) {
    for (Use use : writer.uses()) {
      Op allocation = allocationOf(use.value());
      if (allocation != null
          && remains.test(allocation)
          && accessesOf(allocation).stream()
              .anyMatch(other -> remains.test(other) && !isOnlyWrite(other))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOnlyWrite(Op op) {
    return op.has(Trait.STORE)
        && op.results().isEmpty()
        && op.facts().position(Setting.STORED) >= 0;
  }

  private @Nullable Op allocationOf(Value value) {
    Op producer = value.producer();
    // In a graph region the producers may form a cycle, so the number of hops is limited.
    for (int hops = 0;
        producer != null && hops < 64 && producer.has(Trait.PURE) && !producer.uses().isEmpty();
        hops++) {
      producer = producer.uses().get(0).value().producer();
    }
    return producer != null && producer.has(Trait.ALLOCATES) ? producer : null;
  }

  /** The ops other than pure ones that use an allocation or a view of it. */
  public List<Op> accessesOf(Op allocation) {
    return accesses.computeIfAbsent(
        allocation,
        key -> {
          Set<Op> seen = new LinkedHashSet<>();
          Deque<Value> work = new ArrayDeque<>(key.results());
          while (!work.isEmpty()) {
            for (Use use : work.pop().uses()) {
              if (seen.add(use.op()) && use.op().has(Trait.PURE)) {
                work.addAll(use.op().results());
              }
            }
          }
          return seen.stream()
              .filter(op -> !op.has(Trait.PURE) || op.has(Trait.TERMINATOR))
              .toList();
        });
  }

  /** The values that an address, a divisor, a bound or a mask depends on. */
  private BitSet sensitive() {
    if (sensitive != null) {
      return sensitive;
    }
    BitSet found = new BitSet();
    Deque<Value> work = new ArrayDeque<>();
    Consumer<Value> mark =
        value -> {
          if (!found.get(value.id())) {
            found.set(value.id());
            work.push(value);
          }
        };
    program.values().stream().filter(this::isAddress).forEach(mark);
    program.ops().forEach(op -> sensitiveUses(op).forEach(use -> mark.accept(use.value())));
    Flow flow = new Flow();
    while (!work.isEmpty()) {
      Value value = work.pop();
      if (!isBounded(value)) {
        flow.feeding(value).forEach(use -> mark.accept(use.value()));
        Flow.feedingAcrossCalls(value).forEach(use -> mark.accept(use.value()));
      }
    }
    sensitive = found;
    return found;
  }

  /** An op such as {@code x & 63} keeps its result in range whatever {@code x} is. */
  private static boolean isBounded(Value value) {
    Op op = value.producer();
    return op != null
        && op.has(Trait.BOUNDS)
        && op.uses().size() == 2
        && Constants.integer(op.uses().get(1).value()).orElse(-1) >= 0;
  }

  private Stream<Use> sensitiveUses(Op op) {
    if (op.successors().size() > 1
        || (op.has(Trait.CONDITIONAL)
            && forcing(
                    op.regions().stream().flatMap(region -> region.entry().ops().stream()).toList())
                == Tag.RELAX)) {
      return op.uses().stream().limit(1);
    }
    if (op.has(Trait.BOUNDS)) {
      return op.uses().stream().skip(1).filter(use -> Constants.literalToken(use.value()) >= 0);
    }
    return Stream.concat(namedSensitive(op), masks(op));
  }

  /** The boolean operands of a memory access. They count as masks even if no fact says so. */
  private Stream<Use> masks(Op op) {
    if (op.has(Trait.PURE)
        || op.has(Trait.CALL)
        || op.has(Trait.TERMINATOR)
        || !op.regions().isEmpty()
        || op.uses().stream().noneMatch(use -> isAddress(use.value()))) {
      return Stream.empty();
    }
    int stored = op.facts().position(Setting.STORED);
    return IntStream.range(0, op.uses().size())
        .filter(index -> index != stored)
        .mapToObj(op.uses()::get)
        .filter(use -> isBoolean(use.value()));
  }

  private boolean isBoolean(Value value) {
    ValueType type = types.of(value);
    return type != null
        && !isAddress(value)
        && ShapedType.parse(type.key()).map(ShapedType::element).orElse(type.key()).equals("i1");
  }

  private static Stream<Use> namedSensitive(Op op) {
    return op.facts().list(Setting.SENSITIVE).stream()
        .map(Integer::parseInt)
        .filter(index -> index < op.uses().size())
        .map(op.uses()::get);
  }

  private boolean isAddress(Value value) {
    ValueType type = types.of(value);
    return type != null && addressTypes.computeIfAbsent(type.key(), program.facts()::isAddressType);
  }
}

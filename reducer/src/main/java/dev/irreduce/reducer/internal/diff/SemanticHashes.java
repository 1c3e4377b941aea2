package dev.irreduce.reducer.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.analysis.ShapedType;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Successor;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.diff.Policy.Role;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.collections.impl.map.mutable.primitive.LongIntHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each value a hash of what it computes, so that two ways to write one value can be
 * recognised.
 *
 * <p>Arithmetic is done on the hashes themselves, modulo a prime, and a constant's hash is its
 * value. If {@code a} hashes to 5 and {@code b} to 7, then {@code (a + b) * 2} and {@code a + a + b
 * + b} both hash to 24. Rounding is ignored. Any other op is hashed from its name, label and
 * operands, and from the effects before it if it touches memory. Equal hashes mean equal values;
 * unequal hashes prove nothing.
 */
final class SemanticHashes {
  private static final Pattern HEX_INFINITY = Pattern.compile("0x[7F](F80|C00|F800000|FF0{13})\\b");
  private static final Set<Role> UNARY = Set.of(Role.SAME, Role.RESHAPE, Role.NEG, Role.VIEW_SHAPE);

  private final Graph graph;
  private final Policy policy;
  private final long salt;
  private final long[] values;
  private final long[] ops;
  private final BitSet known = new BitSet();
  private final LongIntHashMap allocations = new LongIntHashMap();

  /** For each op, a hash of the effects that come before it. */
  private final long[] states;

  /** Give each program its own salt, so that a value used before its definition equals no other. */
  SemanticHashes(Graph graph, Policy policy, long salt) {
    this.graph = graph;
    this.policy = policy;
    this.salt = salt;
    List<Op> all = graph.program.ops();
    values = new long[graph.program.values().size()];
    ops = new long[all.size()];
    states = new long[all.size()];
    Deque<Op> open = new ArrayDeque<>();
    for (Op op : all) {
      while (!open.isEmpty() && !open.element().contains(op)) {
        finish(open.pop());
      }
      start(op);
      open.push(op);
    }
    open.forEach(this::finish);
  }

  long of(Value value) {
    return known.get(value.id()) ? values[value.id()] : Hash.mix(salt, value.id());
  }

  long of(Op op) {
    return ops[op.id()];
  }

  private @Nullable Role role(@Nullable Op op) {
    Policy.Meaning meaning = op == null ? null : graph.form(op).meaning();
    return meaning == null ? null : meaning.role();
  }

  /** The value that this one is a copy of, through assumptions, broadcasts and reshapes. */
  Value origin(Value value) {
    Value origin = value;
    for (Op op = value.producer();
        op != null
            && !op.uses().isEmpty()
            && op.uses().get(0).token() > op.uses().get(0).value().token()
            && (role(op) == Role.SAME || role(op) == Role.RESHAPE);
        op = origin.producer()) {
      origin = op.uses().get(0).value();
    }
    return origin;
  }

  /** Hashes an op but for the contents of its regions, and the arguments of those. */
  private void start(Op op) {
    Op before = graph.previousEffect(op);
    Op parent = op.parent();
    // A read may move out of a loop that only reads, but not out of a condition that guards it.
    long state =
        before != null
            ? ops[before.id()]
            : parent == null
                ? 0
                : graph.onlyReads(parent) && parent.has(Trait.LOOP)
                    ? states[parent.id()]
                    : Hash.mix(ops[parent.id()], place(op.block()));
    states[op.id()] = state;
    boolean ignoresName = role(op) == Role.VIEW || !graph.symbol(op).isEmpty();
    long hash = ignoresName ? Hash.of(graph.form(op).plainLabel()) : graph.form(op).plainHash();
    for (long operand : operands(op)) {
      hash = Hash.mix(hash, operand);
    }
    for (Successor edge : op.successors()) {
      hash = Hash.mix(hash, place(edge.block()));
    }
    if (graph.isOrdered(op) || graph.onlyReads(op) || Graph.endsBlock(op)) {
      hash = Hash.mix(hash, state);
    }
    if (op.has(Trait.ALLOCATES)
        || (graph.hasEffects(op) && !graph.isOrdered(op) && graph.symbol(op).isEmpty())) {
      hash = Hash.mix(hash, allocations.addToValue(hash, 1));
    }
    // Without the parent, two equal loops, one inside the other, would have equal counters.
    ops[op.id()] =
        !op.regions().isEmpty() && parent != null && graph.symbol(op).isEmpty()
            ? Hash.mix(hash, ops[parent.id()])
            : hash;
    for (Region region : op.regions()) {
      for (Block block : region.blocks()) {
        long owner = graph.symbol(op).isEmpty() ? ops[op.id()] : Hash.of(graph.symbol(op));
        for (Value argument : block.arguments()) {
          set(argument, Hash.mix(Hash.mix(owner, place(block)), graph.position(argument)));
        }
      }
    }
  }

  private static long place(Block block) {
    Op owner = block.region().owner();
    return Hash.mix(owner == null ? 0 : owner.regions().indexOf(block.region()), block.index());
  }

  /** Adds the effects in an op's regions to its hash, and hashes its results. */
  private void finish(Op op) {
    long contents = 0;
    for (Region region : op.regions()) {
      for (Block block : region.blocks()) {
        for (Op inner : block.ops()) {
          if (graph.hasEffects(inner)
              || (Graph.endsBlock(inner)
                  && !(inner.has(Trait.IMPLICIT) && inner.uses().isEmpty()))) {
            contents = Hash.plus(contents, Hash.mix(ops[inner.id()], place(block)));
          }
        }
      }
    }
    ops[op.id()] = Hash.mix(ops[op.id()], contents);
    for (Value result : op.results()) {
      set(result, computed(op, result).orElse(Hash.mix(ops[op.id()], result.index())));
    }
  }

  private void set(Value value, long hash) {
    values[value.id()] = hash;
    known.set(value.id());
  }

  /** The hashes of an op's operands. An index into a view is multiplied by the view's step. */
  long[] operands(Op op) {
    long[] operands = new long[op.uses().size()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = of(op.uses().get(i).value());
    }
    for (int view = 0; role(op) == Role.ACCESS && view < operands.length; view++) {
      List<Long> steps = steps(op.uses().get(view).value().producer());
      for (int i = 0; i < steps.size() && view + 1 + i < operands.length; i++) {
        operands[view + 1 + i] = Hash.times(operands[view + 1 + i], steps.get(i));
      }
    }
    return operands;
  }

  private List<Long> steps(@Nullable Op view) {
    return view == null
        ? List.of()
        : Optional.ofNullable(graph.form(view).meaning())
            .flatMap(Policy.Meaning::steps)
            .flatMap(pattern -> pattern.matcher(graph.label(view)).results().findFirst())
            .stream()
            .flatMap(match -> Pattern.compile("\\d{1,9}").matcher(match.group()).results())
            .map(number -> Long.parseLong(number.group()))
            .toList();
  }

  /** The hash of a result if it is known what the op computes. */
  private OptionalLong computed(Op op, Value result) {
    if (op.has(Trait.CONSTANT)) {
      return Constants.number(op).filter(number -> Math.abs(number.scale()) < 5000).stream()
          .mapToLong(Hash::of)
          .findFirst();
    }
    if (op.has(Trait.SELECT) && op.uses().size() == 3) {
      return choice(op.uses().get(0).value(), op.uses().get(1).value(), op.uses().get(2).value());
    }
    if (op.has(Trait.CONDITIONAL) && !graph.hasEffects(op) && !op.uses().isEmpty()) {
      List<Value> arms =
          op.regions().stream()
              .map(region -> region.entry().terminator())
              .filter(end -> end != null && end.uses().size() == op.results().size())
              .map(end -> requireNonNull(end).uses().get(result.index()).value())
              .toList();
      return arms.size() == 2
          ? choice(op.uses().get(0).value(), arms.get(0), arms.get(1))
          : OptionalLong.empty();
    }
    Role role = role(op);
    if (role == null || op.uses().size() != (UNARY.contains(role) ? 1 : 2)) {
      return OptionalLong.empty();
    }
    Value first = op.uses().get(0).value();
    Value last = op.uses().get(op.uses().size() - 1).value();
    long a = of(first);
    long b = of(last);
    return switch (role) {
      case ADD -> OptionalLong.of(Hash.plus(a, b));
      case SUB -> OptionalLong.of(Hash.minus(a, b));
      case MUL -> OptionalLong.of(Hash.times(a, b));
      case DIV -> OptionalLong.of(Hash.over(a, b));
      case NEG -> OptionalLong.of(Hash.minus(0, a));
      case QUOTIENT -> OptionalLong.of(quotient(a, b));
      case CEILING_QUOTIENT -> OptionalLong.of(ceiling(a, b));
      case MIN, MAX ->
          OptionalLong.of(
              isNeutral(first, role) ? b : isNeutral(last, role) ? a : extreme(role, a, b));
      case COMMUTATIVE -> OptionalLong.of(Hash.mix(graph.form(op).plainHash(), unordered(a, b)));
      case SAME -> OptionalLong.of(a);
      case RESHAPE -> isUniform(origin(first)) ? OptionalLong.of(a) : OptionalLong.empty();
      case VIEW_SHAPE -> tileCount(first.producer(), result.index());
      case REMAINDER, LESS, GREATER, VIEW, ACCESS -> OptionalLong.empty();
    };
  }

  private static long quotient(long a, long b) {
    return b == 1 ? a : Hash.mix(Hash.mix(Role.QUOTIENT.name().hashCode(), a), b);
  }

  private static long ceiling(long a, long b) {
    return quotient(Hash.minus(Hash.plus(a, b), 1), b);
  }

  private static long unordered(long a, long b) {
    return Hash.mix(Math.min(a, b), Math.max(a, b));
  }

  private static long extreme(Role role, long a, long b) {
    return a == b ? a : Hash.mix(Hash.of(role.name()), unordered(a, b));
  }

  /** Whether a value is the infinity that a minimum or maximum ignores. */
  private boolean isNeutral(Value value, Role role) {
    Op constant = origin(value).producer();
    return constant != null
        && constant.has(Trait.CONSTANT)
        && !graph.label(constant).contains("[")
        && HEX_INFINITY
            .matcher(graph.label(constant))
            .results()
            .anyMatch(match -> match.group().startsWith(role == Role.MAX ? "0xF" : "0x7"));
  }

  /** Whether all of a value's elements are the same, so that their arrangement cannot matter. */
  private boolean isUniform(Value value) {
    Op producer = value.producer();
    ValueType type = graph.types.of(value);
    return (producer != null
            && producer.has(Trait.CONSTANT)
            && Constants.number(producer).isPresent())
        || (type != null
            && ShapedType.parse(type.key()).stream()
                .flatMap(shaped -> shaped.dimensions().stream())
                .allMatch("1"::equals));
  }

  /**
   * Hashes a choice between two values. {@code a < b ? a : b} gets the hash of {@code min(a, b)},
   * and {@code r < 0 ? r + n : r} that of the remainder {@code r}.
   */
  private OptionalLong choice(Value condition, Value then, Value otherwise) {
    Op test = condition.producer();
    Role role = role(test);
    if (test != null && test.uses().size() == 2 && (role == Role.LESS || role == Role.GREATER)) {
      long a = of(test.uses().get(0).value());
      long b = of(test.uses().get(1).value());
      if (unordered(a, b) == unordered(of(then), of(otherwise))) {
        boolean takesLesser = (role == Role.LESS) == (a == of(then));
        return OptionalLong.of(extreme(takesLesser ? Role.MIN : Role.MAX, a, b));
      }
    }
    Op remainder = otherwise.producer();
    if (remainder != null
        && role(remainder) == Role.REMAINDER
        && remainder.uses().size() == 2
        && of(then) == Hash.plus(of(otherwise), of(remainder.uses().get(1).value()))
        && testsASign(condition, 3)) {
      return OptionalLong.of(of(otherwise));
    }
    return OptionalLong.of(Hash.mix(Hash.mix(of(condition), of(then)), of(otherwise)));
  }

  private boolean testsASign(Value condition, int depth) {
    Op op = condition.producer();
    return op != null
        && depth > 0
        && (role(op) == Role.LESS
            ? op.uses().size() == 2 && of(op.uses().get(1).value()) == 0
            : op.uses().stream().anyMatch(use -> testsASign(use.value(), depth - 1)));
  }

  /** How many tiles a view has in one dimension: the tensor's size over the step, rounded up. */
  private OptionalLong tileCount(@Nullable Op view, int dimension) {
    List<Long> steps = steps(view);
    Op tensor =
        view == null || view.uses().isEmpty() ? null : view.uses().get(0).value().producer();
    List<String> sizes = view == null || tensor == null ? List.of() : sizes(view, tensor);
    if (tensor == null || dimension >= Math.min(steps.size(), sizes.size())) {
      return OptionalLong.empty();
    }
    String size = sizes.get(dimension);
    long step = steps.get(dimension);
    // The tensor's first operand is its base, and the sizes that are values follow.
    int operand = 1 + Collections.frequency(sizes.subList(0, dimension), "%");
    if (size.equals("%") && operand < tensor.uses().size()) {
      return OptionalLong.of(ceiling(of(tensor.uses().get(operand).value()), step));
    }
    return size.matches("\\d{1,9}") && step > 0
        ? OptionalLong.of((Long.parseLong(size) + step - 1) / step)
        : OptionalLong.empty();
  }

  /** The sizes of the tensor under a view, each a number or {@code %}; none if they are unknown. */
  private List<String> sizes(Op view, Op tensor) {
    return policy.viewSizes.stream()
        .filter(
            rule -> rule.unless().filter(text -> text.matcher(graph.label(view)).find()).isEmpty())
        .flatMap(rule -> Policy.captures(rule.text(), graph.label(tensor)))
        .findFirst()
        .map(list -> List.of(list.split(",", -1)))
        .orElse(List.of());
  }
}

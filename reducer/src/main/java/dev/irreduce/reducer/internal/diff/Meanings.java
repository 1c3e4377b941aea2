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
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.impl.map.mutable.primitive.LongIntHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each value a hash of what it computes, so that values written differently can be
 * recognised.
 *
 * <p>Arithmetic is carried out on the hashes themselves, modulo a prime. So formulas that are equal
 * over the reals come out equal, however they round. Any other op is hashed with its operands and
 * with the effects before it. Equal hashes are evidence; unequal ones mean nothing.
 */
final class Meanings {
  private static final Pattern HEX_INFINITY = Pattern.compile("0x[7F](F80|C00|F800000|FF0{13})\\b");

  private final Graph graph;
  private final Policy policy;
  private final long salt;
  private final long[] values;
  private final long[] ops;
  private final BitSet known = new BitSet();
  private final Map<String, List<Policy.Meaning>> byName = new HashMap<>();
  private final LongIntHashMap allocations = new LongIntHashMap();

  /** The state of memory when each op starts. */
  private final long[] states;

  /** The salt marks values that are used before they are defined, which equal nothing else. */
  Meanings(Graph graph, Policy policy, long salt) {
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

  Optional<Policy.Meaning> meaning(Op op) {
    return byName
        .computeIfAbsent(
            op.name(),
            name -> policy.meanings.stream().filter(each -> each.selector().names(name)).toList())
        .stream()
        .filter(each -> each.selector().fits(op, graph.label(op)))
        .findFirst();
  }

  private Policy.@Nullable Role role(@Nullable Op op) {
    return op == null ? null : meaning(op).map(Policy.Meaning::role).orElse(null);
  }

  /** The value that this one is a copy of, through assumptions, broadcasts and reshapes. */
  Value origin(Value value) {
    Value origin = value;
    for (Op op = value.producer();
        op != null
            && !op.uses().isEmpty()
            && op.uses().get(0).token() > op.uses().get(0).value().token()
            && (role(op) == Policy.Role.SAME || role(op) == Policy.Role.RESHAPE);
        op = origin.producer()) {
      origin = op.uses().get(0).value();
    }
    return origin;
  }

  private void start(Op op) {
    Op before = graph.previousEffect(op);
    Op parent = op.parent();
    // A loop without effects leaves memory as it was, but a guard may be what makes a read safe.
    long state =
        before != null
            ? ops[before.id()]
            : parent == null
                ? 0
                : graph.onlyReads(parent) && parent.has(Trait.LOOP)
                    ? states[parent.id()]
                    : Hash.mix(ops[parent.id()], place(op.block()));
    states[op.id()] = state;
    long hash =
        Hash.mix(
            Hash.of(role(op) == Policy.Role.VIEW || !graph.symbol(op).isEmpty() ? "" : op.name()),
            Hash.of(graph.plainLabel(op)));
    long[] operands = operands(op);
    for (long operand : operands) {
      hash = Hash.mix(hash, operand);
    }
    for (Successor edge : op.successors()) {
      hash = Hash.mix(hash, place(edge.block()));
    }
    if (graph.isOrdered(op) || graph.onlyReads(op) || Graph.isEnd(op)) {
      hash = Hash.mix(hash, state);
    }
    if (op.has(Trait.ALLOCATES)
        || (graph.hasEffects(op) && !graph.isOrdered(op) && graph.symbol(op).isEmpty())) {
      hash = Hash.mix(hash, allocations.addToValue(hash, 1));
    }
    // The arguments of a region are told from those of a like region around it.
    ops[op.id()] =
        !op.regions().isEmpty() && parent != null && graph.symbol(op).isEmpty()
            ? Hash.mix(hash, ops[parent.id()])
            : hash;
    for (Region region : op.regions()) {
      for (Block block : region.blocks()) {
        long owner = graph.symbol(op).isEmpty() ? ops[op.id()] : Hash.of(graph.symbol(op));
        block
            .arguments()
            .forEach(
                argument ->
                    set(
                        argument,
                        Hash.mix(Hash.mix(owner, place(block)), graph.position(argument))));
      }
    }
  }

  private static long place(Block block) {
    Op owner = block.region().owner();
    return Hash.mix(owner == null ? 0 : owner.regions().indexOf(block.region()), block.index());
  }

  private void finish(Op op) {
    long contents = 0;
    for (Region region : op.regions()) {
      for (Block block : region.blocks()) {
        for (Op inner : block.ops()) {
          if (graph.hasEffects(inner)
              || (Graph.isEnd(inner) && !(inner.has(Trait.IMPLICIT) && inner.uses().isEmpty()))) {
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

  /** The indexes of an access count in elements, whatever steps its view takes. */
  long[] operands(Op op) {
    long[] operands = op.uses().stream().mapToLong(use -> of(use.value())).toArray();
    for (int view = 0; role(op) == Policy.Role.ACCESS && view < operands.length; view++) {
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
        : meaning(view)
            .flatMap(Policy.Meaning::steps)
            .flatMap(pattern -> pattern.matcher(graph.label(view)).results().findFirst())
            .stream()
            .flatMap(match -> Pattern.compile("\\d{1,9}").matcher(match.group()).results())
            .map(number -> Long.parseLong(number.group()))
            .toList();
  }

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
    Policy.Role role = role(op);
    int needed =
        role == null
            ? 0
            : EnumSet.of(
                        Policy.Role.SAME,
                        Policy.Role.RESHAPE,
                        Policy.Role.NEG,
                        Policy.Role.VIEW_SHAPE)
                    .contains(role)
                ? 1
                : 2;
    return role == null || op.uses().size() != needed
        ? OptionalLong.empty()
        : apply(role, op, result);
  }

  private OptionalLong apply(Policy.Role role, Op op, Value result) {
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
      case COMMUTATIVE ->
          OptionalLong.of(Hash.mix(Hash.of(op.name() + graph.plainLabel(op)), unordered(a, b)));
      case SAME -> OptionalLong.of(a);
      case RESHAPE -> isUniform(origin(first)) ? OptionalLong.of(a) : OptionalLong.empty();
      case VIEW_SHAPE -> extent(first.producer(), result.index());
      case REMAINDER, LESS, GREATER, VIEW, ACCESS -> OptionalLong.empty();
    };
  }

  private static long quotient(long a, long b) {
    return b == 1 ? a : Hash.mix(Hash.mix(Policy.Role.QUOTIENT.name().hashCode(), a), b);
  }

  private static long ceiling(long a, long b) {
    return quotient(Hash.minus(Hash.plus(a, b), 1), b);
  }

  private static long unordered(long a, long b) {
    return Hash.mix(Math.min(a, b), Math.max(a, b));
  }

  private static long extreme(Policy.Role role, long a, long b) {
    return a == b ? a : Hash.mix(Hash.of(role.name()), unordered(a, b));
  }

  /** Whether a value is the infinity that a minimum or maximum ignores. */
  private boolean isNeutral(Value value, Policy.Role role) {
    Op constant = origin(value).producer();
    return constant != null
        && constant.has(Trait.CONSTANT)
        && !graph.label(constant).contains("[")
        && HEX_INFINITY
            .matcher(graph.label(constant))
            .results()
            .anyMatch(match -> match.group().startsWith(role == Policy.Role.MAX ? "0xF" : "0x7"));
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

  /** A choice between two values may be their minimum or maximum, or correct a remainder's sign. */
  private OptionalLong choice(Value condition, Value then, Value otherwise) {
    Op test = condition.producer();
    Policy.Role role = role(test);
    if (test != null
        && test.uses().size() == 2
        && (role == Policy.Role.LESS || role == Policy.Role.GREATER)) {
      long a = of(test.uses().get(0).value());
      long b = of(test.uses().get(1).value());
      if (unordered(a, b) == unordered(of(then), of(otherwise))) {
        return OptionalLong.of(
            extreme(
                (role == Policy.Role.LESS) == (a == of(then)) ? Policy.Role.MIN : Policy.Role.MAX,
                a,
                b));
      }
    }
    Op remainder = otherwise.producer();
    if (remainder != null
        && role(remainder) == Policy.Role.REMAINDER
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
        && (role(op) == Policy.Role.LESS
            ? op.uses().size() == 2 && of(op.uses().get(1).value()) == 0
            : op.uses().stream().anyMatch(use -> testsASign(use.value(), depth - 1)));
  }

  /** How many tiles a view has in one dimension, from the {@code shape=[...]} of what it views. */
  private OptionalLong extent(@Nullable Op view, int dimension) {
    List<Long> steps = steps(view);
    Op tensor =
        view == null || view.uses().isEmpty() || graph.label(view).contains("dim_map")
            ? null
            : view.uses().get(0).value().producer();
    Matcher shape =
        Pattern.compile("shape=\\[([%\\d,]{1,200})]")
            .matcher(tensor == null ? "" : graph.label(tensor));
    if (tensor == null || !shape.find() || dimension >= steps.size()) {
      return OptionalLong.empty();
    }
    List<String> sizes = List.of(shape.group(1).split(",", -1));
    String size = dimension < sizes.size() ? sizes.get(dimension) : "";
    int operand =
        1 + Collections.frequency(sizes.subList(0, Math.min(dimension, sizes.size())), "%");
    if (size.equals("%") && operand < tensor.uses().size()) {
      return OptionalLong.of(ceiling(of(tensor.uses().get(operand).value()), steps.get(dimension)));
    }
    return size.matches("\\d{1,9}") && steps.get(dimension) > 0
        ? OptionalLong.of((Long.parseLong(size) + steps.get(dimension) - 1) / steps.get(dimension))
        : OptionalLong.empty();
  }
}

package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.Diff.Finding.Severity;
import dev.irreduce.reducer.Diff.Finding.Status;
import dev.irreduce.reducer.internal.diff.Difference.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the ops of two programs and notes where they differ. If it notes nothing, they are the same
 * graph.
 *
 * <p>In each pair of blocks it first pairs the roots: symbols, terminators and ops with effects.
 * From each pair it follows the operands backwards, and pairs their producers. So for {@code
 * store(add(a, b))} and {@code store(mul(a, b))} it pairs the stores, notes that {@code add} became
 * {@code mul}, and goes on to {@code a} and {@code b}. The order of other ops does not matter.
 */
final class GraphMatcher {
  final Differences differences = new Differences();

  private final ProgramPair sides;
  private final Counterparts pairs;
  private final OperandMatcher operands;

  /** A stack in place of recursion, as a chain of operands can be as long as the file. */
  private final Deque<Runnable> work = new ArrayDeque<>();

  /** For ops that have no order: they are paired last, when most of their operands are. */
  private final Deque<Runnable> later = new ArrayDeque<>();

  /** The ids of our ops that have been compared with {@link Impact#LIVE}, and need not be again. */
  private final BitSet comparedLive = new BitSet();

  GraphMatcher(ProgramPair sides) {
    this.sides = sides;
    pairs = sides.pairs();
    operands = new OperandMatcher(this, sides);
    List<Block> old = tops(sides.ours().program);
    List<Block> now = tops(sides.theirs().program);
    int shared = Math.min(old.size(), now.size());
    for (int i = 0; i < shared; i++) {
      blocks(old.get(i), now.get(i), Impact.LIVE);
    }
    old.stream().skip(shared).forEach(top -> noteUnpaired(top.ops(), List.of(), Impact.LIVE));
    now.stream().skip(shared).forEach(top -> noteUnpaired(List.of(), top.ops(), Impact.LIVE));
    while (!work.isEmpty() || !later.isEmpty()) {
      (work.isEmpty() ? later.remove() : work.pop()).run();
    }
    checkReads();
  }

  /** The top of each chunk, inside the plain module that a printer puts around it. */
  private List<Block> tops(Program program) {
    return program.chunks().stream()
        .map(Region::entry)
        .filter(top -> !top.ops().isEmpty())
        .map(
            top ->
                top.ops().size() == 1 && Counterparts.isWrapper(top.ops().get(0))
                    ? top.ops().get(0).regions().get(0).entry()
                    : top)
        .toList();
  }

  private void blocks(Block old, Block now, Impact impact) {
    pairs.add(old, now);
    boolean mixed = differInSyntax(old.region().owner(), now.region().owner());
    String ourArguments = mixed ? sides.ours().argumentTypes(old) : sides.ours().label(old);
    String theirArguments = mixed ? sides.theirs().argumentTypes(now) : sides.theirs().label(now);
    if (!ourArguments.equals(theirArguments)) {
      String detail = "block arguments (" + ourArguments + ") became (" + theirArguments + ")";
      differences.note(Kind.TEXT, impact, old.region().owner(), now.region().owner(), detail);
    }
    OpPairing effects =
        pairs.inOrder(select(old, sides.ours()::isOrdered), select(now, sides.theirs()::isOrdered));
    for (Op op : effects.moved()) {
      pairs.markMoved(op);
      // An unknown op with a result may well have no effect, so moving it is only a warning.
      boolean isEffect = op.facts().isKnown() || op.results().isEmpty();
      differences.note(
          Kind.MOVED, isEffect ? impact : Impact.DEAD, op, effects.pairs().get(op), "");
    }
    OpPairing ends = pairs.byName(ends(old, now), ends(now, old));
    OpPairing symbols =
        pairs.bySymbol(
            select(old, op -> !sides.ours().symbol(op).isEmpty()),
            select(now, op -> !sides.theirs().symbol(op).isEmpty()));
    for (OpPairing roots : List.of(symbols, ends, effects)) {
      take(roots, impact);
    }
    later.add(() -> take(byOperands(old, now, this::unordered), impact));
    // Unused ops come last of all, when everything that is used has been paired.
    later.add(() -> later.add(() -> take(byOperands(old, now, this::unused), Impact.DEAD)));
  }

  private static boolean differInSyntax(@Nullable Op old, @Nullable Op now) {
    return old != null && now != null && old.isGeneric() != now.isGeneric();
  }

  private OpPairing byOperands(Block old, Block now, BiFunction<Graph, Block, List<Op>> ops) {
    return pairs.byOperands(ops.apply(sides.ours(), old), ops.apply(sides.theirs(), now));
  }

  private static List<Op> select(Block block, Predicate<Op> test) {
    return block.ops().stream().filter(test).toList();
  }

  /** A block's terminator, unless it is an optional one that the other block leaves out. */
  private static List<Op> ends(Block block, Block other) {
    boolean otherEnds = other.ops().stream().anyMatch(Graph::endsBlock);
    return select(
        block,
        op ->
            Graph.endsBlock(op) && (otherEnds || !op.has(Trait.IMPLICIT) || !op.uses().isEmpty()));
  }

  private List<Op> unordered(Graph graph, Block block) {
    return select(
        block,
        op ->
            graph.hasEffects(op)
                && !graph.isOrdered(op)
                && !Graph.endsBlock(op)
                && graph.symbol(op).isEmpty()
                && !pairs.has(op));
  }

  private List<Op> unused(Graph graph, Block block) {
    return select(
        block,
        op ->
            !graph.hasEffects(op)
                && !Graph.endsBlock(op)
                && !op.has(Trait.CONSTANT)
                && !pairs.has(op)
                && op.results().stream().allMatch(result -> result.uses().isEmpty())
                && !operands.isNoise(graph, op));
  }

  /** Records pairs of roots, and schedules their comparison in the order of the reference. */
  private void take(OpPairing roots, Impact impact) {
    noteUnpaired(roots.onlyFirst(), roots.onlySecond(), impact);
    List<Runnable> visits = new ArrayList<>();
    for (Map.Entry<Op, Op> pair : roots.pairs().entrySet()) {
      Op old = pair.getKey();
      Op now = pair.getValue();
      if (pairs.has(old)
          ? impact == Impact.LIVE && now.equals(pairs.partner(old))
          : !pairs.has(now)) {
        pairs.add(old, now);
        visits.add(() -> ops(old, now, impact));
      }
    }
    push(visits);
  }

  private void push(List<Runnable> steps) {
    for (int i = steps.size() - 1; i >= 0; i--) {
      work.push(steps.get(i));
    }
  }

  private void noteUnpaired(List<Op> missing, List<Op> extra, Impact impact) {
    for (Op op : missing) {
      differences.note(Kind.MISSING, isUnusedHelper(op) ? Impact.DEAD : impact, op, null, "");
    }
    for (Op op : extra) {
      differences.note(Kind.EXTRA, isUnusedHelper(op) ? Impact.DEAD : impact, null, op, "");
    }
  }

  private static boolean isUnusedHelper(Op op) {
    return op.symbol().isPresent() && op.referrers().isEmpty() && FunctionSignature.isPrivate(op);
  }

  /** Compares two ops that have been paired. */
  void ops(Op old, Op now, Impact outer) {
    if (outer == Impact.LIVE) {
      if (comparedLive.get(old.id())) {
        return;
      }
      comparedLive.set(old.id());
    }
    Impact impact = outer == Impact.LIVE && sides.meanTheSame(old, now) ? Impact.EQUIVALENT : outer;
    text(old, now, impact);
    long[] ourOperands = sides.ourHashes().operands(old);
    long[] theirOperands = sides.theirHashes().operands(now);
    List<Runnable> steps = new ArrayList<>();
    List<Value> first = operandsOf(old);
    List<Value> second = operands.inOrderOf(first, operandsOf(now), old, now, impact);
    for (int i = 0; i < Math.min(first.size(), second.size()); i++) {
      Value one = first.get(i);
      Value other = second.get(i);
      // An index means something else if its view takes other steps.
      boolean sameAddress = ourOperands[i] == theirOperands[i];
      boolean sameValue = sides.meanTheSame(one, other);
      boolean scaled =
          ourOperands[i] != sides.ourHashes().of(old.uses().get(i).value())
              || theirOperands[i] != sides.theirHashes().of(now.uses().get(i).value());
      if (scaled
          && !sameAddress
          && (sameValue
              || (sides.haveSameStructure(one, other)
                  && !sides.ours().label(old).equals(sides.theirs().label(now))))) {
        differences.note(Kind.ADDRESS, impact, old, now, one + " counts in other steps");
      }
      Impact below = scaled && sameAddress && impact == Impact.LIVE ? Impact.EQUIVALENT : impact;
      steps.add(() -> operands.values(one, other, old, now, below));
    }
    for (int i = 0; i < Math.min(old.regions().size(), now.regions().size()); i++) {
      int region = i;
      steps.add(
          () ->
              blocks(old.regions().get(region).entry(), now.regions().get(region).entry(), impact));
    }
    push(steps);
    // Targets are paired at once, since the next op may read their arguments.
    for (int i = 0; i < Math.min(old.successors().size(), now.successors().size()); i++) {
      Block from = old.successors().get(i).block();
      Block to = now.successors().get(i).block();
      if (!pairs.has(from) && !pairs.has(to)) {
        pairs.add(from, to);
        later.addFirst(() -> blocks(from, to, outer));
      } else if (!pairs.are(from, to)) {
        differences.note(Kind.BRANCH, outer, old, now, "");
      }
    }
  }

  private static List<Value> operandsOf(Op op) {
    List<Value> values = new ArrayList<>(op.uses().size());
    op.uses().forEach(use -> values.add(use.value()));
    return values;
  }

  /** Compares the names and labels of two paired ops. */
  private void text(Op old, Op now, Impact impact) {
    String ourLabel = sides.ours().label(old);
    String theirLabel = sides.theirs().label(now);
    if (!old.name().equals(now.name())) {
      differences.note(Kind.REPLACED, impact, old, now, "");
      return;
    }
    if (ourLabel.equals(theirLabel) && old.results().size() == now.results().size()) {
      return;
    }
    String withoutNoise = Policy.without(sides.policy().noise, now, theirLabel);
    if (withoutNoise.equals(Policy.without(List.of(), old, ourLabel))
        && !withoutNoise.equals(Policy.without(List.of(), now, theirLabel))) {
      differences.noise(Kind.TEXT, old, now);
      return;
    }
    boolean equivalent =
        impact == Impact.EQUIVALENT
            && sides
                .ours()
                .form(old)
                .equivalentLabel()
                .equals(sides.theirs().form(now).equivalentLabel());
    boolean checkedApart =
        sides.ours().form(old).plainLabel().equals(sides.theirs().form(now).plainLabel());
    Kind kind = old.has(Trait.CONSTANT) ? Kind.CONSTANT : Kind.TEXT;
    Status status = equivalent ? Status.SEMANTIC_EQUIV : Status.DIFFERS;
    Severity severity = checkedApart ? Severity.WARN : impact.severity;
    String detail =
        differInSyntax(old, now) ? "unless only the syntax differs; --opt can tell" : "";
    differences.add(new Difference(kind, status, severity, old, now, detail));
  }

  /**
   * Compares the producers of two paired values again, for a new user. A view's strides do not
   * matter to an op that asks for its shape, but they do to a load.
   */
  void revisit(Value old, Value now, Impact impact) {
    Op first = old.producer();
    Op second = now.producer();
    if (impact == Impact.LIVE
        && first != null
        && second != null
        && !sides.meanTheSame(old, now)
        && !comparedLive.get(first.id())) {
      ops(first, second, impact);
    }
  }

  /** Notes each read that has moved past a write or another effect. */
  private void checkReads() {
    for (Op old : sides.ours().program.ops()) {
      Op now = sides.ours().onlyReads(old) ? pairs.partner(old) : null;
      if (now != null && !pairs.followSameEffect(old, now)) {
        Impact impact = sides.meanTheSame(old, now) ? Impact.EQUIVALENT : Impact.LIVE;
        differences.note(Kind.MOVED, impact, old, now, "");
      }
    }
  }

  /** Does something before all that is waiting. */
  void next(Runnable step) {
    work.push(step);
  }

  /** Does something after all that is waiting. */
  void last(Runnable step) {
    later.add(step);
  }
}

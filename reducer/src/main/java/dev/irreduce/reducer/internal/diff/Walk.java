package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Walks both programs backwards from their effects in step, pairs the ops that it meets, and notes
 * where they part. Two programs in which it finds nothing are the same graph.
 */
final class Walk {
  final Differences differences = new Differences();

  private final Sides sides;
  private final Pairs pairs;
  private final Operands operands;

  /** A stack in place of recursion, as a chain of operands can be as long as the file. */
  private final Deque<Runnable> work = new ArrayDeque<>();

  /** For ops that have no order: they are paired last, when most of their operands are. */
  private final Deque<Runnable> later = new ArrayDeque<>();

  /** The ops that have been compared for a user to which any change matters. */
  private final Set<Op> judged = new HashSet<>();

  Walk(Sides sides) {
    this.sides = sides;
    pairs = sides.pairs();
    operands = new Operands(this, sides);
    List<Block> old = tops(sides.ours().program);
    List<Block> now = tops(sides.theirs().program);
    for (int i = 0; i < Math.max(old.size(), now.size()); i++) {
      if (i < Math.min(old.size(), now.size())) {
        blocks(old.get(i), now.get(i), Mode.LIVE);
      } else {
        report(
            new Pairing(
                Map.of(),
                i < old.size() ? old.get(i).ops() : List.of(),
                i < now.size() ? now.get(i).ops() : List.of()),
            Mode.LIVE);
      }
    }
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
                top.ops().size() == 1 && Pairs.isWrapper(top.ops().get(0))
                    ? top.ops().get(0).regions().get(0).entry()
                    : top)
        .toList();
  }

  private void blocks(Block old, Block now, Mode mode) {
    pairs.add(old, now);
    if (!sides.ours().label(old).equals(sides.theirs().label(now))) {
      differences.note(
          Difference.Kind.TEXT,
          mode,
          old.region().owner(),
          now.region().owner(),
          "block arguments ("
              + sides.ours().label(old)
              + ") became ("
              + sides.theirs().label(now)
              + ")");
    }
    Pairing effects =
        pairs.inOrder(select(old, sides.ours()::isOrdered), select(now, sides.theirs()::isOrdered));
    Set<Op> moved = effects.moved();
    effects
        .pairs()
        .forEach(
            (first, second) -> {
              if (moved.contains(first)) {
                pairs.markMoved(first);
                // Of an unknown op with a result, it is only assumed that it has effects.
                differences.note(
                    Difference.Kind.MOVED,
                    first.facts().isKnown() || first.results().isEmpty() ? mode : Mode.DEAD,
                    first,
                    second,
                    "");
              }
            });
    Pairing ends = pairs.byName(ends(old, now), ends(now, old));
    Pairing symbols =
        pairs.bySymbol(
            select(old, op -> !sides.ours().symbol(op).isEmpty()),
            select(now, op -> !sides.theirs().symbol(op).isEmpty()));
    for (Pairing roots : List.of(symbols, ends, effects)) {
      take(roots, mode);
    }
    later.add(
        () ->
            take(
                pairs.byOperands(unordered(sides.ours(), old), unordered(sides.theirs(), now)),
                mode));
    later.add(
        () ->
            later.add(
                () ->
                    take(
                        pairs.byOperands(unused(sides.ours(), old), unused(sides.theirs(), now)),
                        Mode.DEAD)));
  }

  private static List<Op> select(Block block, Predicate<Op> test) {
    return block.ops().stream().filter(test).toList();
  }

  /** A block's terminator, unless it says nothing and the other block leaves it out. */
  private static List<Op> ends(Block block, Block other) {
    boolean otherEnds = other.ops().stream().anyMatch(Graph::isEnd);
    return select(
        block,
        op -> Graph.isEnd(op) && (otherEnds || !op.has(Trait.IMPLICIT) || !op.uses().isEmpty()));
  }

  private List<Op> unordered(Graph graph, Block block) {
    return select(
        block,
        op ->
            graph.hasEffects(op)
                && !graph.isOrdered(op)
                && !Graph.isEnd(op)
                && graph.symbol(op).isEmpty()
                && !pairs.has(op));
  }

  private List<Op> unused(Graph graph, Block block) {
    return select(
        block,
        op ->
            !graph.hasEffects(op)
                && !Graph.isEnd(op)
                && !op.has(Trait.CONSTANT)
                && !pairs.has(op)
                && !operands.isNoise(graph, op)
                && op.results().stream().allMatch(result -> result.uses().isEmpty()));
  }

  /** Pairs roots at once, and visits them in their order. */
  private void take(Pairing roots, Mode mode) {
    report(roots, mode);
    List<Runnable> visits = new ArrayList<>();
    roots
        .pairs()
        .forEach(
            (old, now) -> {
              if (pairs.partner(old) == null
                  ? !pairs.has(now)
                  : mode == Mode.LIVE && now.equals(pairs.partner(old))) {
                pairs.add(old, now);
                visits.add(() -> ops(old, now, mode));
              }
            });
    push(visits);
  }

  private void push(List<Runnable> steps) {
    for (int i = steps.size() - 1; i >= 0; i--) {
      work.push(steps.get(i));
    }
  }

  private void report(Pairing roots, Mode mode) {
    roots
        .onlyFirst()
        .forEach(
            op ->
                differences.note(
                    Difference.Kind.MISSING, isUnusedHelper(op) ? Mode.DEAD : mode, op, null, ""));
    roots
        .onlySecond()
        .forEach(
            op ->
                differences.note(
                    Difference.Kind.EXTRA, isUnusedHelper(op) ? Mode.DEAD : mode, null, op, ""));
  }

  private static boolean isUnusedHelper(Op op) {
    return op.symbol().isPresent() && op.referrers().isEmpty() && FunctionSignature.isPrivate(op);
  }

  /** Compares two ops that have been paired. */
  void ops(Op old, Op now, Mode outer) {
    if (outer == Mode.LIVE && !judged.add(old)) {
      return;
    }
    Mode mode = outer == Mode.LIVE && sides.meanTheSame(old, now) ? Mode.EQUIVALENT : outer;
    text(old, now, mode);
    long[] ourOperands = sides.ourMeanings().operands(old);
    long[] theirOperands = sides.theirMeanings().operands(now);
    List<Runnable> steps = new ArrayList<>();
    List<Value> first = old.uses().stream().map(Use::value).toList();
    List<Value> second =
        operands.inOrderOf(first, now.uses().stream().map(Use::value).toList(), old, now, mode);
    for (int i = 0; i < Math.min(first.size(), second.size()); i++) {
      Value one = first.get(i);
      Value other = second.get(i);
      // An index means something else if its view takes other steps.
      boolean sameAddress = ourOperands[i] == theirOperands[i];
      boolean sameValue = sides.meanTheSame(one, other);
      boolean scaled =
          ourOperands[i] != sides.ourMeanings().of(old.uses().get(i).value())
              || theirOperands[i] != sides.theirMeanings().of(now.uses().get(i).value());
      if (scaled
          && !sameAddress
          && (sameValue
              || (sides.haveOneShape(one, other)
                  && !sides.ours().label(old).equals(sides.theirs().label(now))))) {
        differences.note(Difference.Kind.ADDRESS, mode, old, now, one + " counts in other steps");
      }
      Mode below = scaled && sameAddress && mode == Mode.LIVE ? Mode.EQUIVALENT : mode;
      steps.add(() -> operands.values(one, other, old, now, below));
    }
    for (int i = 0; i < Math.min(old.regions().size(), now.regions().size()); i++) {
      int region = i;
      steps.add(
          () -> blocks(old.regions().get(region).entry(), now.regions().get(region).entry(), mode));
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
        differences.note(Difference.Kind.BRANCH, outer, old, now, "");
      }
    }
  }

  private void text(Op old, Op now, Mode mode) {
    boolean sameName = old.name().equals(now.name());
    if (sameName
        && sides.ours().label(old).equals(sides.theirs().label(now))
        && old.results().size() == now.results().size()) {
      return;
    }
    if (!sameName) {
      differences.note(Difference.Kind.REPLACED, mode, old, now, "");
    } else if (Graph.without(List.of(), old, sides.ours().label(old))
            .equals(Graph.without(sides.policy().noise, now, sides.theirs().label(now)))
        && !Graph.without(List.of(), now, sides.theirs().label(now))
            .equals(Graph.without(sides.policy().noise, now, sides.theirs().label(now)))) {
      differences.add(
          new Difference(Difference.Kind.TEXT, Status.EXTRA, Severity.INFO, old, now, ""));
    } else {
      boolean equivalent =
          sides.ours().equivalentLabel(old).equals(sides.theirs().equivalentLabel(now))
              && mode == Mode.EQUIVALENT;
      boolean checkedApart = sides.ours().plainLabel(old).equals(sides.theirs().plainLabel(now));
      differences.add(
          new Difference(
              old.has(Trait.CONSTANT) ? Difference.Kind.CONSTANT : Difference.Kind.TEXT,
              equivalent ? Status.SEMANTIC_EQUIV : Status.DIFFERS,
              checkedApart ? Severity.WARN : mode.severity,
              old,
              now,
              ""));
    }
  }

  /**
   * A difference that was harmless to one user, such as a view's strides to its shape, may not be
   * to the next.
   */
  void revisit(Value old, Value now, Mode mode) {
    Op first = old.producer();
    Op second = now.producer();
    if (mode == Mode.LIVE
        && first != null
        && second != null
        && !sides.meanTheSame(old, now)
        && !judged.contains(first)) {
      ops(first, second, mode);
    }
  }

  /** A read must see the same effects before it. */
  private void checkReads() {
    for (Op old : sides.ours().program.ops()) {
      Op now = sides.ours().onlyReads(old) ? pairs.partner(old) : null;
      if (now != null && !pairs.standAlike(old, now)) {
        differences.note(
            Difference.Kind.MOVED,
            sides.meanTheSame(old, now) ? Mode.EQUIVALENT : Mode.LIVE,
            old,
            now,
            "");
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

package dev.irreduce.reducer.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.Block;
import dev.irreduce.parser.Op;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.Region;
import dev.irreduce.parser.Use;
import dev.irreduce.parser.Value;
import dev.irreduce.parser.internal.analysis.Signature;
import dev.irreduce.parser.internal.facts.Trait;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Walks both programs backwards from their effects in step, pairs the ops that it meets, and notes
 * where they part. Two programs in which it finds nothing are the same graph.
 */
final class Walk {
  final List<Difference> differences = new ArrayList<>();

  private final Graph ours;
  private final Graph theirs;
  private final Meanings ourMeanings;
  private final Meanings theirMeanings;
  private final Policy policy;
  private final Pairs pairs;

  /** A stack in place of recursion, as a chain of operands can be as long as the file. */
  private final Deque<Runnable> work = new ArrayDeque<>();

  /** For ops that have no order: they are paired last, when most of their operands are. */
  private final Deque<Runnable> later = new ArrayDeque<>();

  /** The ops that have been compared for a user to which any change matters. */
  private final Set<Op> judged = new HashSet<>();

  /** What a difference under some op would mean. */
  private enum Mode {
    LIVE(Severity.CRITICAL),
    /** The op computes the same either way. */
    EQUIVALENT(Severity.WARN),
    /** Nothing uses the op. */
    DEAD(Severity.WARN);

    final Severity severity;

    Mode(Severity severity) {
      this.severity = severity;
    }
  }

  Walk(
      Graph ours,
      Graph theirs,
      Meanings ourMeanings,
      Meanings theirMeanings,
      Policy policy,
      Pairs pairs) {
    this.ours = ours;
    this.theirs = theirs;
    this.ourMeanings = ourMeanings;
    this.theirMeanings = theirMeanings;
    this.policy = policy;
    this.pairs = pairs;
    List<Block> old = tops(ours.program);
    List<Block> now = tops(theirs.program);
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
    if (!ours.label(old).equals(theirs.label(now))) {
      note(
          Difference.Kind.TEXT,
          mode,
          old.region().owner(),
          now.region().owner(),
          "block arguments (" + ours.label(old) + ") became (" + theirs.label(now) + ")");
    }
    Pairing effects = pairs.inOrder(select(old, ours::isOrdered), select(now, theirs::isOrdered));
    Set<Op> moved = effects.moved();
    effects
        .pairs()
        .forEach(
            (first, second) -> {
              if (moved.contains(first)) {
                pairs.markMoved(first);
                // Of an unknown op with a result, it is only assumed that it has effects.
                note(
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
            select(old, op -> !ours.symbol(op).isEmpty()),
            select(now, op -> !theirs.symbol(op).isEmpty()));
    for (Pairing roots : List.of(symbols, ends, effects)) {
      take(roots, mode);
    }
    later.add(() -> take(pairs.byOperands(unordered(ours, old), unordered(theirs, now)), mode));
    later.add(
        () ->
            later.add(
                () -> take(pairs.byOperands(unused(ours, old), unused(theirs, now)), Mode.DEAD)));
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
                && !isNoise(graph, op)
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
                note(Difference.Kind.MISSING, isUnusedHelper(op) ? Mode.DEAD : mode, op, null, ""));
    roots
        .onlySecond()
        .forEach(
            op -> note(Difference.Kind.EXTRA, isUnusedHelper(op) ? Mode.DEAD : mode, null, op, ""));
  }

  private static boolean isUnusedHelper(Op op) {
    return op.symbol().isPresent() && op.referrers().isEmpty() && Signature.isPrivate(op);
  }

  /** Compares two ops that have been paired. */
  private void ops(Op old, Op now, Mode outer) {
    if (outer == Mode.LIVE && !judged.add(old)) {
      return;
    }
    Mode mode =
        outer == Mode.LIVE && ourMeanings.of(old) == theirMeanings.of(now)
            ? Mode.EQUIVALENT
            : outer;
    text(old, now, mode);
    long[] ourOperands = ourMeanings.operands(old);
    long[] theirOperands = theirMeanings.operands(now);
    List<Runnable> steps = new ArrayList<>();
    List<Value> first = old.uses().stream().map(Use::value).toList();
    List<Value> second =
        inOrderOf(first, now.uses().stream().map(Use::value).toList(), old, now, mode);
    for (int i = 0; i < Math.min(first.size(), second.size()); i++) {
      Value one = first.get(i);
      Value other = second.get(i);
      // An index means something else if its view takes other steps.
      boolean sameAddress = ourOperands[i] == theirOperands[i];
      boolean sameValue = ourMeanings.of(one) == theirMeanings.of(other);
      boolean scaled =
          ourOperands[i] != ourMeanings.of(old.uses().get(i).value())
              || theirOperands[i] != theirMeanings.of(now.uses().get(i).value());
      if (scaled
          && !sameAddress
          && (sameValue
              || (ours.shape(one) == theirs.shape(other)
                  && !ours.label(old).equals(theirs.label(now))))) {
        note(Difference.Kind.ADDRESS, mode, old, now, one + " counts in other steps");
      }
      Mode below = scaled && sameAddress && mode == Mode.LIVE ? Mode.EQUIVALENT : mode;
      steps.add(() -> values(one, other, old, now, below));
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
        note(Difference.Kind.BRANCH, outer, old, now, "");
      }
    }
  }

  private void text(Op old, Op now, Mode mode) {
    boolean sameName = old.name().equals(now.name());
    if (sameName
        && ours.label(old).equals(theirs.label(now))
        && old.results().size() == now.results().size()) {
      return;
    }
    if (!sameName) {
      note(Difference.Kind.REPLACED, mode, old, now, "");
    } else if (Graph.without(List.of(), old, ours.label(old))
            .equals(Graph.without(policy.noise, now, theirs.label(now)))
        && !Graph.without(List.of(), now, theirs.label(now))
            .equals(Graph.without(policy.noise, now, theirs.label(now)))) {
      differences.add(
          new Difference(Difference.Kind.TEXT, Status.EXTRA, Severity.INFO, old, now, ""));
    } else {
      boolean equivalent =
          ours.equivalentLabel(old).equals(theirs.equivalentLabel(now)) && mode == Mode.EQUIVALENT;
      boolean checkedApart = ours.plainLabel(old).equals(theirs.plainLabel(now));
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

  /** The second op's operands, put back in the first's order if two have changed places. */
  private List<Value> inOrderOf(List<Value> first, List<Value> second, Op old, Op now, Mode mode) {
    int[] odd =
        IntStream.range(0, first.size() == second.size() ? first.size() : 0)
            .filter(i -> !isAlike(first.get(i), second.get(i)))
            .toArray();
    if (odd.length != 2) {
      return second;
    }
    boolean one = isAlike(first.get(odd[0]), second.get(odd[1]));
    boolean other = isAlike(first.get(odd[1]), second.get(odd[0]));
    if (!(one && other) && !((one || other) && mode == Mode.EQUIVALENT)) {
      return second;
    }
    note(Difference.Kind.SWAPPED, mode, old, now, "");
    List<Value> swapped = new ArrayList<>(second);
    Collections.swap(swapped, odd[0], odd[1]);
    return swapped;
  }

  private boolean haveAlikeOperands(Op old, Op now) {
    return old.uses().size() == now.uses().size()
        && old.uses().stream()
            .allMatch(use -> isAlike(use.value(), now.uses().get(use.index()).value()));
  }

  private boolean isAlike(Value old, Value now) {
    return pairs.are(old, now)
        || ours.shape(old) == theirs.shape(now)
        || ourMeanings.of(old) == theirMeanings.of(now);
  }

  /** Compares the values that two paired ops read at one position. */
  private void values(Value old, Value now, Op oldUser, Op newUser, Mode outer) {
    if (pairs.are(old, now)) {
      revisit(old, now, outer);
      return;
    }
    Mode mode =
        outer == Mode.LIVE && ourMeanings.of(old) == theirMeanings.of(now)
            ? Mode.EQUIVALENT
            : outer;
    Op first = old.producer();
    Op second = now.producer();
    boolean free =
        first != null
            && second != null
            && !pairs.has(first)
            && !pairs.has(second)
            && old.index() == now.index();
    boolean sameName = first != null && second != null && first.name().equals(second.name());
    boolean sameShape = ours.shape(old) == theirs.shape(now);
    boolean direct =
        sameShape
            || (free
                && sameName
                && haveAlikeOperands(requireNonNull(first), requireNonNull(second)));
    Value inNew =
        direct
            ? null
            : operandLike(
                second, each -> isAlike(old, each) || (!sameName && isNamesake(first, each)));
    Value inOld =
        direct
            ? null
            : operandLike(
                first, each -> isAlike(each, now) || (!sameName && isNamesake(second, each)));
    if (second != null && !sameName && isNoise(theirs, second)) {
      skip(Difference.Kind.EXTRA, Severity.INFO, second);
      work.push(() -> values(old, second.uses().get(0).value(), oldUser, newUser, outer));
    } else if (first != null && !sameName && isNoise(ours, first)) {
      skip(Difference.Kind.MISSING, Severity.INFO, first);
      work.push(() -> values(first.uses().get(0).value(), now, oldUser, newUser, outer));
    } else if (mode == Mode.LIVE
        && isConstant(ourMeanings.origin(old))
        && isParameter(theirMeanings.origin(now))) {
      note(
          Difference.Kind.ARGUMENT,
          mode,
          ourMeanings.origin(old).producer(),
          newUser,
          "it reads " + theirMeanings.origin(now));
    } else if (inNew != null
        && second != null
        && !pairs.has(second)
        && !ours.hasShape(theirs.shape(second))) {
      note(Difference.Kind.EXTRA, mode, null, second, "");
      work.push(() -> values(old, inNew, oldUser, newUser, mode));
    } else if (inOld != null
        && first != null
        && !pairs.has(first)
        && !theirs.hasShape(ours.shape(first))) {
      note(Difference.Kind.MISSING, mode, first, null, "");
      work.push(() -> values(inOld, now, oldUser, newUser, mode));
    } else if (free
        && (sameShape || isCounterpart(requireNonNull(first), requireNonNull(second)))) {
      pairs.add(requireNonNull(first), requireNonNull(second));
      ops(first, second, mode);
    } else if (first != null
        && second != null
        && !theirs.hasShape(ours.shape(first))
        && !ours.hasShape(theirs.shape(second))
        && !sameName) {
      note(Difference.Kind.REPLACED, mode, first, second, "");
    } else if (sameShape && first != null && mode != Mode.LIVE) {
      note(Difference.Kind.SHARING, mode, first, second, "");
    } else if (old.producer() != null || now.producer() != null || pairs.knows(old, now)) {
      note(Difference.Kind.OPERAND, mode, oldUser, newUser, old + " became " + now);
    } else {
      // Its block is one that the walk has not come to, or never will.
      later.add(
          () -> {
            if (!pairs.are(old, now)) {
              note(Difference.Kind.OPERAND, mode, oldUser, newUser, old + " became " + now);
            }
          });
    }
  }

  /** A change further up makes values unlike, but leaves their ops' names. */
  private boolean isNamesake(@Nullable Op op, Value value) {
    Op producer = value.producer();
    return op != null
        && producer != null
        && op.name().equals(producer.name())
        && !op.has(Trait.CONSTANT)
        && (!pairs.has(op) || producer.equals(pairs.partner(op)));
  }

  /**
   * A difference that was harmless to one user, such as a view's strides to its shape, may not be
   * to the next.
   */
  private void revisit(Value old, Value now, Mode mode) {
    Op first = old.producer();
    Op second = now.producer();
    if (mode == Mode.LIVE
        && first != null
        && second != null
        && ourMeanings.of(old) != theirMeanings.of(now)
        && !judged.contains(first)) {
      ops(first, second, mode);
    }
  }

  private static @Nullable Value operandLike(@Nullable Op op, Predicate<Value> test) {
    return op == null
        ? null
        : op.uses().stream()
            .filter(use -> use.value().token() < op.nameToken() && !op.equals(use.value().owner()))
            .map(Use::value)
            .filter(test)
            .findFirst()
            .orElse(null);
  }

  /**
   * Whether one op has become the other. If either is in both programs, a use has moved instead.
   */
  private boolean isCounterpart(Op old, Op now) {
    return (old.has(Trait.CONSTANT)
            && now.has(Trait.CONSTANT)
            && old.results().get(0).uses().size() == now.results().get(0).uses().size()
            && !ours.hasShape(theirs.shape(now)))
        || (!theirs.hasShape(ours.shape(old))
            && !ours.hasShape(theirs.shape(now))
            && (old.name().equals(now.name())
                || (old.uses().size() == now.uses().size()
                    && old.regions().size() == now.regions().size())));
  }

  private boolean isNoise(Graph graph, Op op) {
    return !op.uses().isEmpty()
        && op.uses().get(0).value().token() < op.range().from()
        && policy.noise.stream()
            .anyMatch(
                rule ->
                    rule.operand().isPresent()
                        && rule.names(op.name())
                        && rule.fits(op, graph.label(op)));
  }

  private static boolean isConstant(Value value) {
    Op producer = value.producer();
    return producer != null && producer.has(Trait.CONSTANT);
  }

  private static boolean isParameter(Value value) {
    Op owner = value.owner();
    return value.producer() == null && owner != null && owner.symbol().isPresent();
  }

  private void skip(Difference.Kind kind, Severity severity, Op op) {
    boolean extra = kind == Difference.Kind.EXTRA;
    differences.add(
        new Difference(
            kind,
            extra ? Status.EXTRA : Status.MISSING,
            severity,
            extra ? null : op,
            extra ? op : null,
            ""));
  }

  /** A read must see the same effects before it. */
  private void checkReads() {
    for (Op old : ours.program.ops()) {
      Op now = ours.onlyReads(old) ? pairs.partner(old) : null;
      if (now != null && !pairs.standAlike(old, now)) {
        note(
            Difference.Kind.MOVED,
            ourMeanings.of(old) == theirMeanings.of(now) ? Mode.EQUIVALENT : Mode.LIVE,
            old,
            now,
            "");
      }
    }
  }

  private void note(
      Difference.Kind kind, Mode mode, @Nullable Op old, @Nullable Op now, String detail) {
    Status status =
        mode == Mode.EQUIVALENT
            ? Status.SEMANTIC_EQUIV
            : old == null ? Status.EXTRA : now == null ? Status.MISSING : Status.DIFFERS;
    differences.add(new Difference(kind, status, mode.severity, old, now, detail));
  }
}

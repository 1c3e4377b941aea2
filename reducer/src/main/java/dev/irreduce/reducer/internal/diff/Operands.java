package dev.irreduce.reducer.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides for a {@link Walk} how the operands of two paired ops stand to each other. */
final class Operands {
  private final Walk walk;
  private final Differences differences;
  private final Graph ours;
  private final Graph theirs;
  private final Meanings ourMeanings;
  private final Meanings theirMeanings;
  private final Policy policy;
  private final Pairs pairs;

  Operands(
      Walk walk,
      Graph ours,
      Graph theirs,
      Meanings ourMeanings,
      Meanings theirMeanings,
      Policy policy,
      Pairs pairs) {
    this.walk = walk;
    this.ours = ours;
    this.theirs = theirs;
    this.ourMeanings = ourMeanings;
    this.theirMeanings = theirMeanings;
    this.policy = policy;
    this.pairs = pairs;
    differences = walk.differences;
  }

  /** The second op's operands, put back in the first's order if two have changed places. */
  List<Value> inOrderOf(List<Value> first, List<Value> second, Op old, Op now, Mode mode) {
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
    differences.note(Difference.Kind.SWAPPED, mode, old, now, "");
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
  void values(Value old, Value now, Op oldUser, Op newUser, Mode outer) {
    if (pairs.are(old, now)) {
      walk.revisit(old, now, outer);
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
      differences.skip(Difference.Kind.EXTRA, second);
      walk.next(() -> values(old, second.uses().get(0).value(), oldUser, newUser, outer));
    } else if (first != null && !sameName && isNoise(ours, first)) {
      differences.skip(Difference.Kind.MISSING, first);
      walk.next(() -> values(first.uses().get(0).value(), now, oldUser, newUser, outer));
    } else if (mode == Mode.LIVE
        && isConstant(ourMeanings.origin(old))
        && isParameter(theirMeanings.origin(now))) {
      differences.note(
          Difference.Kind.ARGUMENT,
          mode,
          ourMeanings.origin(old).producer(),
          newUser,
          "it reads " + theirMeanings.origin(now));
    } else if (inNew != null
        && second != null
        && !pairs.has(second)
        && !ours.hasShape(theirs.shape(second))) {
      differences.note(Difference.Kind.EXTRA, mode, null, second, "");
      walk.next(() -> values(old, inNew, oldUser, newUser, mode));
    } else if (inOld != null
        && first != null
        && !pairs.has(first)
        && !theirs.hasShape(ours.shape(first))) {
      differences.note(Difference.Kind.MISSING, mode, first, null, "");
      walk.next(() -> values(inOld, now, oldUser, newUser, mode));
    } else if (free
        && (sameShape || isCounterpart(requireNonNull(first), requireNonNull(second)))) {
      pairs.add(requireNonNull(first), requireNonNull(second));
      walk.ops(first, second, mode);
    } else if (first != null
        && second != null
        && !theirs.hasShape(ours.shape(first))
        && !ours.hasShape(theirs.shape(second))
        && !sameName) {
      differences.note(Difference.Kind.REPLACED, mode, first, second, "");
    } else if (sameShape && first != null && mode != Mode.LIVE) {
      differences.note(Difference.Kind.SHARING, mode, first, second, "");
    } else if (old.producer() != null || now.producer() != null || pairs.knows(old, now)) {
      differences.note(Difference.Kind.OPERAND, mode, oldUser, newUser, old + " became " + now);
    } else {
      // Its block is one that the walk has not come to, or never will.
      walk.last(
          () -> {
            if (!pairs.are(old, now)) {
              differences.note(
                  Difference.Kind.OPERAND, mode, oldUser, newUser, old + " became " + now);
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

  boolean isNoise(Graph graph, Op op) {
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
}

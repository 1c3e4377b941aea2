package dev.irreduce.reducer.internal.stage;

import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/**
 * Recognises the edits that often keep a failure's message and change its cause. They make a
 * program that a verifier accepts but that no front end would write, which a pass then fails on in
 * its own way.
 */
final class LikelyDrift {
  /** On a larger program, only the cut makes progress, and it makes none of these edits. */
  private static final int MOST_OPS = 20_000;

  private LikelyDrift() {}

  static boolean between(Program before, Program after, EditPolicy policy) {
    if (after.ops().size() > MOST_OPS || before.ops().size() > MOST_OPS) {
      return false;
    }
    IntObjectHashMap<Op> earlier = new IntObjectHashMap<>();
    before.ops().forEach(op -> earlier.put(op.origin(), op));
    return after.ops().stream()
        .anyMatch(
            op -> {
              Op old = earlier.get(op.origin());
              return old != null
                  && ((policy.isNeeded(op) && leavesItsKindOfFunction(old, op))
                      || (isLaunched(op) && results(op) > results(old))
                      || breaksAPermutation(old, op)
                      || (policy.isEvaluated() && losesASign(old, op)));
            });
  }

  /**
   * A pass may treat an op in a {@code gpu.func} otherwise than in a {@code func.func}, or in none.
   */
  private static boolean leavesItsKindOfFunction(Op old, Op now) {
    return !functionAround(old).isEmpty() && !functionAround(old).equals(functionAround(now));
  }

  private static String functionAround(Op op) {
    Op outer = op.parent();
    while (outer != null && !outer.has(Trait.FUNCTION)) {
      outer = outer.parent();
    }
    return outer == null ? "" : outer.name();
  }

  private static boolean isLaunched(Op op) {
    return op.has(Trait.KERNEL)
        && op.referrers().stream().noneMatch(use -> use.op().has(Trait.CALL));
  }

  private static int results(Op function) {
    FunctionSignature signature = FunctionSignature.of(function);
    return signature == null ? 0 : signature.resultSlots().size();
  }

  /**
   * Whether an operand of arithmetic was a negative constant and is now another, or was anything
   * else and is now zero. Compilers treat those cases apart, so a wrong result may have another
   * cause.
   */
  private static boolean losesASign(Op old, Op now) {
    if (!old.has(Trait.PURE)
        || !old.regions().isEmpty()
        || old.results().isEmpty()
        || old.uses().size() != 2
        || now.uses().size() != 2) {
      return false;
    }
    return IntStream.range(0, 2)
        .anyMatch(
            i -> {
              long before = Constants.integer(old.uses().get(i).value()).orElse(1);
              long after = Constants.integer(now.uses().get(i).value()).orElse(before);
              return before != 0 && (after == 0 || (before < 0 && after > 0));
            });
  }

  /** Whether a constant operand or an attribute was a permutation, and is now another constant. */
  private static boolean breaksAPermutation(Op old, Op now) {
    for (int i = 0; i < old.uses().size() && old.uses().size() == now.uses().size(); i++) {
      if (isPermutation(elements(old.uses().get(i).value()))
          && Optional.ofNullable(now.uses().get(i).value().producer())
              .filter(op -> op.has(Trait.CONSTANT))
              .isPresent()
          && !isPermutation(elements(now.uses().get(i).value()))) {
        return true;
      }
    }
    return !old.has(Trait.CONSTANT)
        && new Header(old)
            .entries().stream()
                .filter(entry -> isPermutation(numbers(old.tokens(), entry.valueRange())))
                .flatMap(entry -> new Header(now).entryNamed(entry.key()).stream())
                .anyMatch(entry -> !isPermutation(numbers(now.tokens(), entry.valueRange())));
  }

  private static List<String> elements(Value value) {
    Op producer = value.producer();
    return producer == null || !producer.has(Trait.CONSTANT)
        ? List.of()
        : numbers(producer.tokens(), producer.body());
  }

  /**
   * The items of the first list of numbers in a range, as in {@code [1, 0]} or {@code array<i64: 1,
   * 0>}.
   */
  private static List<String> numbers(Tokens tokens, Range range) {
    List<String> numbers = new ArrayList<>();
    int token = range.from();
    while (token < range.to()
        && !(tokens.is(token, Kind.NUMBER) && tokens.is(token + 1, Kind.COMMA))) {
      token++;
    }
    for (;
        token < range.to() && tokens.is(token, Kind.NUMBER) && numbers.size() <= Long.SIZE;
        token += 2) {
      numbers.add(tokens.text(token));
      if (!tokens.is(token + 1, Kind.COMMA)) {
        break;
      }
    }
    return numbers;
  }

  private static boolean isPermutation(List<String> numbers) {
    return numbers.size() > 1
        && IntStream.range(0, numbers.size()).allMatch(i -> numbers.contains(Integer.toString(i)));
  }
}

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
  private final Sides sides;
  private final Pairs pairs;

  Operands(Walk walk, Sides sides) {
    this.walk = walk;
    this.sides = sides;
    pairs = sides.pairs();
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
    return pairs.are(old, now) || sides.haveOneShape(old, now) || sides.meanTheSame(old, now);
  }

  /** Compares the values that two paired ops read at one position. */
  void values(Value old, Value now, Op oldUser, Op newUser, Mode outer) {
    if (pairs.are(old, now)) {
      walk.revisit(old, now, outer);
      return;
    }
    Reads reads = new Reads(old, now, oldUser, newUser);
    Mode mode = outer == Mode.LIVE && sides.meanTheSame(old, now) ? Mode.EQUIVALENT : outer;
    if (!skipsNoise(reads, outer)
        && !becameAnArgument(reads, mode)
        && !skipsAnOp(reads, mode)
        && !matchesProducers(reads, mode)) {
      noteOtherOperand(reads, mode);
    }
  }

  /** Two values that are not paired, and the ops that read them. */
  private record Reads(Value old, Value now, Op oldUser, Op newUser) {
    boolean haveNamesakeProducers() {
      Op first = old.producer();
      Op second = now.producer();
      return first != null && second != null && first.name().equals(second.name());
    }
  }

  private void goOn(Reads reads, Value old, Value now, Mode mode) {
    walk.next(() -> values(old, now, reads.oldUser(), reads.newUser(), mode));
  }

  /** Steps over an op on one side that the policy says changes nothing. */
  private boolean skipsNoise(Reads reads, Mode mode) {
    Op first = reads.old().producer();
    Op second = reads.now().producer();
    if (reads.haveNamesakeProducers()) {
      return false;
    }
    if (second != null && isNoise(sides.theirs(), second)) {
      differences.skip(Difference.Kind.EXTRA, second);
      goOn(reads, reads.old(), second.uses().get(0).value(), mode);
      return true;
    }
    if (first != null && isNoise(sides.ours(), first)) {
      differences.skip(Difference.Kind.MISSING, first);
      goOn(reads, first.uses().get(0).value(), reads.now(), mode);
      return true;
    }
    return false;
  }

  private boolean becameAnArgument(Reads reads, Mode mode) {
    Value old = sides.ourMeanings().origin(reads.old());
    Value now = sides.theirMeanings().origin(reads.now());
    boolean became = mode == Mode.LIVE && isConstant(old) && isParameter(now);
    if (became) {
      differences.note(
          Difference.Kind.ARGUMENT, mode, old.producer(), reads.newUser(), "it reads " + now);
    }
    return became;
  }

  /** Notes an op that only one side has on the way to a like value, and goes on behind it. */
  private boolean skipsAnOp(Reads reads, Mode mode) {
    Value old = reads.old();
    Value now = reads.now();
    Op first = old.producer();
    Op second = now.producer();
    boolean sameName = reads.haveNamesakeProducers();
    if (sides.haveOneShape(old, now)
        || (sameName
            && areFree(reads)
            && haveAlikeOperands(requireNonNull(first), requireNonNull(second)))) {
      return false;
    }
    Value inNew =
        operandLike(second, each -> isAlike(old, each) || (!sameName && isNamesake(first, each)));
    if (inNew != null && second != null && !pairs.has(second) && sides.isNew(second)) {
      differences.note(Difference.Kind.EXTRA, mode, null, second, "");
      goOn(reads, old, inNew, mode);
      return true;
    }
    Value inOld =
        operandLike(first, each -> isAlike(each, now) || (!sameName && isNamesake(second, each)));
    if (inOld != null && first != null && !pairs.has(first) && sides.isGone(first)) {
      differences.note(Difference.Kind.MISSING, mode, first, null, "");
      goOn(reads, inOld, now, mode);
      return true;
    }
    return false;
  }

  /** Whether both are the same result of ops that have no partner yet. */
  private boolean areFree(Reads reads) {
    Op first = reads.old().producer();
    Op second = reads.now().producer();
    return first != null
        && second != null
        && !pairs.has(first)
        && !pairs.has(second)
        && reads.old().index() == reads.now().index();
  }

  /** Pairs the producers, or notes how one stands for the other. */
  private boolean matchesProducers(Reads reads, Mode mode) {
    Op first = reads.old().producer();
    Op second = reads.now().producer();
    boolean sameShape = sides.haveOneShape(reads.old(), reads.now());
    if (first != null
        && second != null
        && areFree(reads)
        && (sameShape || isCounterpart(first, second))) {
      pairs.add(first, second);
      walk.ops(first, second, mode);
    } else if (first != null
        && second != null
        && sides.isGone(first)
        && sides.isNew(second)
        && !reads.haveNamesakeProducers()) {
      differences.note(Difference.Kind.REPLACED, mode, first, second, "");
    } else if (sameShape && first != null && mode != Mode.LIVE) {
      differences.note(Difference.Kind.SHARING, mode, first, second, "");
    } else {
      return false;
    }
    return true;
  }

  private void noteOtherOperand(Reads reads, Mode mode) {
    Value old = reads.old();
    Value now = reads.now();
    Runnable note =
        () -> {
          if (!pairs.are(old, now)) {
            differences.note(
                Difference.Kind.OPERAND,
                mode,
                reads.oldUser(),
                reads.newUser(),
                old + " became " + now);
          }
        };
    if (old.producer() != null || now.producer() != null || pairs.knows(old, now)) {
      note.run();
    } else {
      // Its block is one that the walk has not come to, or never will.
      walk.last(note);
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
            && sides.isNew(now))
        || (sides.isGone(old)
            && sides.isNew(now)
            && (old.name().equals(now.name())
                || (old.uses().size() == now.uses().size()
                    && old.regions().size() == now.regions().size())));
  }

  boolean isNoise(Graph graph, Op op) {
    return !op.uses().isEmpty()
        && op.uses().get(0).value().token() < op.range().from()
        && sides.policy().noise.stream()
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

package dev.irreduce.reducer.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.diff.Difference.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Compares the operands of two paired ops for a {@link GraphMatcher}. Where two operands are not
 * paired yet, it looks for the simplest reason: an op that is noise, a constant that became an
 * argument, an op that only one side has, or a changed producer.
 */
final class OperandMatcher {
  private final GraphMatcher matcher;
  private final Differences differences;
  private final ProgramPair sides;
  private final Counterparts pairs;

  OperandMatcher(GraphMatcher matcher, ProgramPair sides) {
    this.matcher = matcher;
    this.sides = sides;
    pairs = sides.pairs();
    differences = matcher.differences;
  }

  /** The second op's operands, put back in the first's order if two have changed places. */
  List<Value> inOrderOf(List<Value> first, List<Value> second, Op old, Op now, Impact impact) {
    IntArrayList odd = new IntArrayList();
    for (int i = 0; first.size() == second.size() && i < first.size(); i++) {
      if (!isAlike(first.get(i), second.get(i))) {
        odd.add(i);
      }
    }
    if (odd.size() != 2) {
      return second;
    }
    boolean one = isAlike(first.get(odd.get(0)), second.get(odd.get(1)));
    boolean other = isAlike(first.get(odd.get(1)), second.get(odd.get(0)));
    if (!(one && other) && !((one || other) && impact == Impact.EQUIVALENT)) {
      return second;
    }
    differences.note(Kind.SWAPPED, impact, old, now, "");
    List<Value> swapped = new ArrayList<>(second);
    Collections.swap(swapped, odd.get(0), odd.get(1));
    return swapped;
  }

  private boolean haveAlikeOperands(Op old, Op now) {
    boolean alike = old.uses().size() == now.uses().size();
    for (int i = 0; alike && i < old.uses().size(); i++) {
      alike = isAlike(old.uses().get(i).value(), now.uses().get(i).value());
    }
    return alike;
  }

  private boolean isAlike(Value old, Value now) {
    return pairs.are(old, now) || sides.haveSameStructure(old, now) || sides.meanTheSame(old, now);
  }

  /** Compares the values that two paired ops read at one position. */
  void values(Value old, Value now, Op oldUser, Op newUser, Impact outer) {
    if (pairs.are(old, now)) {
      matcher.revisit(old, now, outer);
      return;
    }
    Reads reads = new Reads(old, now, oldUser, newUser);
    Impact impact = outer == Impact.LIVE && sides.meanTheSame(old, now) ? Impact.EQUIVALENT : outer;
    if (!skipsNoise(reads, outer)
        && !becameAnArgument(reads, impact)
        && !skipsAnOp(reads, impact)
        && !matchesProducers(reads, impact)) {
      noteOtherOperand(reads, impact);
    }
  }

  /** Two values that are not paired, and the ops that read them. */
  private record Reads(Value old, Value now, Op oldUser, Op newUser) {
    boolean haveProducersOfOneName() {
      Op first = old.producer();
      Op second = now.producer();
      return first != null && second != null && first.name().equals(second.name());
    }
  }

  private void continueWith(Reads reads, Value old, Value now, Impact impact) {
    matcher.next(() -> values(old, now, reads.oldUser(), reads.newUser(), impact));
  }

  /** Steps over an op on one side that the policy says changes nothing. */
  private boolean skipsNoise(Reads reads, Impact impact) {
    Op first = reads.old().producer();
    Op second = reads.now().producer();
    if (reads.haveProducersOfOneName()) {
      return false;
    }
    if (second != null && isNoise(sides.theirs(), second)) {
      differences.noise(Kind.EXTRA, null, second);
      continueWith(reads, reads.old(), second.uses().get(0).value(), impact);
      return true;
    }
    if (first != null && isNoise(sides.ours(), first)) {
      differences.noise(Kind.MISSING, first, null);
      continueWith(reads, first.uses().get(0).value(), reads.now(), impact);
      return true;
    }
    return false;
  }

  private boolean becameAnArgument(Reads reads, Impact impact) {
    Value old = sides.ourHashes().origin(reads.old());
    Value now = sides.theirHashes().origin(reads.now());
    boolean became = impact == Impact.LIVE && isConstant(old) && isParameter(now);
    if (became) {
      differences.note(Kind.ARGUMENT, impact, old.producer(), reads.newUser(), "it reads " + now);
    }
    return became;
  }

  /** Notes an op that only one side has, as in {@code f(x)} and {@code f(g(x))}, and skips it. */
  private boolean skipsAnOp(Reads reads, Impact impact) {
    Value old = reads.old();
    Value now = reads.now();
    Op first = old.producer();
    Op second = now.producer();
    boolean sameName = reads.haveProducersOfOneName();
    if (sides.haveSameStructure(old, now)
        || (sameName
            && haveUnpairedProducers(reads)
            && haveAlikeOperands(requireNonNull(first), requireNonNull(second)))) {
      return false;
    }
    Value inNew =
        operandLike(
            second, each -> isAlike(old, each) || (!sameName && hasProducerLike(first, each)));
    if (inNew != null && second != null && !pairs.has(second) && sides.isNew(second)) {
      differences.note(Kind.EXTRA, impact, null, second, "");
      continueWith(reads, old, inNew, impact);
      return true;
    }
    Value inOld =
        operandLike(
            first, each -> isAlike(each, now) || (!sameName && hasProducerLike(second, each)));
    if (inOld != null && first != null && !pairs.has(first) && sides.isGone(first)) {
      differences.note(Kind.MISSING, impact, first, null, "");
      continueWith(reads, inOld, now, impact);
      return true;
    }
    return false;
  }

  /** Whether both are the same result of ops that have no partner yet. */
  private boolean haveUnpairedProducers(Reads reads) {
    Op first = reads.old().producer();
    Op second = reads.now().producer();
    return first != null
        && second != null
        && !pairs.has(first)
        && !pairs.has(second)
        && reads.old().index() == reads.now().index();
  }

  /** Pairs the producers, or notes that one replaces or repeats the other. */
  private boolean matchesProducers(Reads reads, Impact impact) {
    Op first = reads.old().producer();
    Op second = reads.now().producer();
    boolean sameStructure = sides.haveSameStructure(reads.old(), reads.now());
    if (first != null
        && second != null
        && haveUnpairedProducers(reads)
        && (sameStructure || isCounterpart(first, second))) {
      pairs.add(first, second);
      matcher.ops(first, second, impact);
    } else if (first != null
        && second != null
        && sides.isGone(first)
        && sides.isNew(second)
        && !reads.haveProducersOfOneName()) {
      differences.note(Kind.REPLACED, impact, first, second, "");
    } else if (sameStructure && first != null && impact != Impact.LIVE) {
      differences.note(Kind.SHARING, impact, first, second, "");
    } else {
      return false;
    }
    return true;
  }

  private void noteOtherOperand(Reads reads, Impact impact) {
    Value old = reads.old();
    Value now = reads.now();
    Runnable note =
        () -> {
          if (!pairs.are(old, now)) {
            String detail = old + " became " + now;
            differences.note(Kind.OPERAND, impact, reads.oldUser(), reads.newUser(), detail);
          }
        };
    if (old.producer() != null || now.producer() != null || pairs.knows(old, now)) {
      note.run();
    } else {
      // These are arguments of blocks that may yet be paired, so decide at the end.
      matcher.last(note);
    }
  }

  /** Whether a value's producer could be this op after a change to what it reads. */
  private boolean hasProducerLike(@Nullable Op op, Value value) {
    Op producer = value.producer();
    return op != null
        && producer != null
        && op.name().equals(producer.name())
        && !op.has(Trait.CONSTANT)
        && (!pairs.has(op) || producer.equals(pairs.partner(op)));
  }

  private static @Nullable Value operandLike(@Nullable Op op, Predicate<Value> test) {
    if (op != null) {
      for (Use use : op.uses()) {
        Value value = use.value();
        if (value.token() < op.nameToken() && !op.equals(value.owner()) && test.test(value)) {
          return value;
        }
      }
    }
    return null;
  }

  /** Whether one op has become the other. If either is in both programs, only a use has changed. */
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
            .filter(rule -> rule.operand().isPresent())
            .anyMatch(rule -> rule.names(op.name()) && rule.fits(op, graph.label(op)));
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

package dev.irreduce.reducer.internal.edit;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Flow;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what a change does to a program's meaning. In doubt it gives the weaker tag. */
public final class Tagger {
  private final Program program;
  private final Operands operands;
  private @Nullable Memory memory;
  private @Nullable SensitiveValues sensitive;
  private final Map<Op, List<Op>> accesses = new HashMap<>();

  Tagger(Program program, Types types) {
    this.program = program;
    operands = new Operands(program, types);
  }

  /** Whether removing the op itself changes nothing but its results. */
  public static boolean isHarmless(Op op) {
    return (op.has(Trait.PURE) || op.has(Trait.READS) || op.has(Trait.ALLOCATES)) && !isBarrier(op);
  }

  /** Whether the facts call the op a barrier, perhaps for a word such as {@code volatile} in it. */
  private static boolean isBarrier(Op op) {
    List<String> words = op.facts().list(Setting.BARRIER_IF);
    Tokens tokens = op.tokens();
    return op.has(Trait.BARRIER)
        || (!words.isEmpty()
            && IntStream.range(op.body().from(), op.body().to())
                .filter(token -> words.contains(tokens.text(token)))
                .anyMatch(
                    token ->
                        !tokens.is(token + 1, "=")
                            || !(tokens.is(token + 2, "false") || tokens.is(token + 2, "0"))));
  }

  /** An op with unknown effects may be a barrier, unless it only turns numbers into numbers. */
  private boolean mayBeBarrier(Op op) {
    return isBarrier(op)
        || (!op.facts().statesEffects()
            && (op.results().isEmpty()
                || !Stream.concat(op.results().stream(), op.uses().stream().map(Use::value))
                    .allMatch(operands::isNumber)));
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
    if (op.regions().isEmpty() && isHarmless(op) && !op.has(Trait.CALL)) {
      return Tag.PRESERVE;
    }
    Tag tag = Tag.PRESERVE;
    List<Op> run = runBy(op);
    // A callee's own buffers are not made when the call is gone.
    Predicate<Op> isStillMade = remains.and(allocation -> !run.contains(allocation));
    for (Op inner : run) {
      if (!isHarmless(inner)) {
        if (mayBeBarrier(inner)
            || mayInitialise(inner, isStillMade, remains)
            || sensitive().readersAfter(inner).anyMatch(remains)) {
          return Tag.RELAX;
        }
        tag = Tag.REPLACE;
      }
    }
    return tag;
  }

  /** An op, the ops in its regions, and those of the functions that any of them call. */
  private List<Op> runBy(Op op) {
    List<Op> all = new ArrayList<>(program.ops().subList(op.id(), op.lastNestedId() + 1));
    Set<Op> called = new HashSet<>();
    for (int i = 0; i < all.size(); i++) {
      FunctionSignature callee = all.get(i).has(Trait.CALL) ? Flow.callee(all.get(i)) : null;
      if (callee != null && called.add(callee.op())) {
        all.addAll(program.ops().subList(callee.op().id() + 1, callee.op().lastNestedId() + 1));
      }
    }
    return all;
  }

  /** The tag for removing blocks or regions, so that their ops do not run. */
  public Tag skipping(List<Op> ops) {
    return ops.stream().map(this::erasing).reduce(Tag.REPLACE, Tag::weakest);
  }

  /** The tag for running ops without their condition, which may have kept a division valid. */
  public Tag forcing(List<Op> ops) {
    return ops.stream().allMatch(operands::isAlwaysDefined) ? Tag.REPLACE : Tag.RELAX;
  }

  /** The tag for replacing a value by another that is defined. */
  public Tag changing(Value value) {
    return value.uses().isEmpty()
        ? Tag.PRESERVE
        : sensitive().contains(value) ? Tag.RELAX : Tag.REPLACE;
  }

  public Tag changing(List<Value> values) {
    return values.stream().map(this::changing).reduce(Tag.PRESERVE, Tag::weakest);
  }

  /**
   * The tag for changing the numbers of a constant, of a global, or of any other op's attribute.
   */
  public Tag changingLiteralOf(Op op) {
    if (op.has(Trait.CONSTANT)) {
      return Tag.REPLACE.weakest(changing(op.results()));
    }
    return Memory.isGlobal(op) && !sensitive().isReadFrom(op) ? Tag.REPLACE : Tag.RELAX;
  }

  /** The tag for removing an op and replacing its results by other values that are defined. */
  public Tag replacing(Op op) {
    return erasing(op).weakest(changing(op.results()));
  }

  /**
   * The tag for giving a value a new use. It may be poison, or a tensor that nothing has filled.
   */
  public static Tag using(Value value) {
    Op producer = value.producer();
    return allocationOf(value) != null || (producer != null && producer.has(Trait.POISON))
        ? Tag.RELAX
        : Tag.PRESERVE;
  }

  /** Whether an op may write fresh memory that a remaining op goes on to read. */
  private boolean mayInitialise(Op writer, Predicate<Op> isStillMade, Predicate<Op> remains) {
    Predicate<Op> reads = remains.and(other -> !isOnlyWrite(other));
    // The first search also finds tensors and buffers that are returned. The second crosses calls.
    return writer.uses().stream()
            .flatMap(use -> Stream.ofNullable(allocationOf(use.value())))
            .anyMatch(made -> isStillMade.test(made) && accessesOf(made).stream().anyMatch(reads))
        || memory().areasOf(writer).stream()
            .anyMatch(
                area ->
                    memory().allocationsOf(area).stream().anyMatch(isStillMade)
                        && memory().usersOf(area).stream().anyMatch(reads));
  }

  private static boolean isOnlyWrite(Op op) {
    return op.has(Trait.STORE)
        && op.results().isEmpty()
        && op.facts().position(Setting.STORED) >= 0;
  }

  private static @Nullable Op allocationOf(Value value) {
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

  private Memory memory() {
    if (memory == null) {
      memory = new Memory(program, operands);
    }
    return memory;
  }

  private SensitiveValues sensitive() {
    if (sensitive == null) {
      sensitive = new SensitiveValues(program, operands, memory());
    }
    return sensitive;
  }
}

package dev.irreduce.reducer.internal.diff;

import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.diff.Forms.Form;
import dev.irreduce.reducer.internal.edit.Tagger;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;
import org.jspecify.annotations.Nullable;

/** One of the two programs, with each op's label, effects and structural hash. */
final class Graph {
  private static final long CYCLE = 1;

  final Program program;
  final Types types;
  private final Policy policy;
  private final Labels labels;
  private final ToIntFunction<Value> positions;
  private final Form[] forms;
  private final long[] structures;
  private final LongHashSet allStructures;
  private final BitSet writes = new BitSet();
  private final BitSet reads = new BitSet();

  /** For each op, the id of the last op with an effect before it in its block, or -1. */
  private final int[] previousEffect;

  /**
   * Reads a program.
   *
   * @param positions where the reference has each argument
   */
  Graph(Labels labels, Forms allForms, Policy policy, ToIntFunction<Value> positions) {
    this.labels = labels;
    this.policy = policy;
    this.positions = positions;
    program = labels.program;
    types = labels.types;
    forms = allForms.of(labels);
    List<Op> ops = program.ops();
    for (int id = ops.size() - 1; id >= 0; id--) {
      classify(ops.get(id));
    }
    previousEffect = new int[ops.size()];
    for (Op op : ops) {
      if (op.equals(op.block().ops().get(0))) {
        linkEffects(op.block());
      }
    }
    structures = new long[ops.size()];
    BitSet seen = new BitSet();
    Predicate<Op> isNew =
        op -> {
          boolean first = !seen.get(op.id());
          seen.set(op.id());
          return first;
        };
    ToLongFunction<Value> operands = this::structure;
    producersFirst(ops, isNew, op -> structures[op.id()] = structure(op, operands));
    allStructures = new LongHashSet(ops.size());
    allStructures.addAll(structures);
  }

  private void linkEffects(Block block) {
    int latest = -1;
    for (Op op : block.ops()) {
      previousEffect[op.id()] = latest;
      latest = isOrdered(op) ? op.id() : latest;
    }
  }

  /** Records whether an op reads or writes memory. The ops in its regions must come first. */
  private void classify(Op op) {
    boolean valuesOnly =
        op.facts().isKnown()
            && op.has(Trait.WHOLE)
            && !op.results().isEmpty()
            && op.uses().stream()
                .map(use -> types.of(use.value()))
                .noneMatch(type -> type != null && program.facts().isAddressType(type.key()));
    boolean harmless =
        Tagger.isHarmless(op)
            || op.has(Trait.CONSTANT)
            || op.has(Trait.TERMINATOR)
            || valuesOnly
            || (!op.facts().isKnown()
                && policy.meaningsOf(op.name()).stream()
                    .anyMatch(each -> each.role() != Policy.Role.ACCESS));
    if (!harmless || (!op.regions().isEmpty() && op.results().isEmpty())) {
      writes.set(op.id());
    }
    if (op.has(Trait.READS)) {
      reads.set(op.id());
    }
    Op parent = op.parent();
    if (parent != null && !endsBlock(op)) {
      writes.set(parent.id(), writes.get(parent.id()) || writes.get(op.id()));
      reads.set(parent.id(), reads.get(parent.id()) || reads.get(op.id()));
    }
  }

  /**
   * Visits ops after the producers of their operands. {@code isNew} must accept each op only once,
   * which also ends cycles.
   */
  static void producersFirst(List<Op> starts, Predicate<Op> isNew, Consumer<Op> visit) {
    Deque<Op> path = new ArrayDeque<>();
    IntArrayList next = new IntArrayList();
    for (Op start : starts) {
      if (isNew.test(start)) {
        path.push(start);
        next.add(0);
      }
      while (!path.isEmpty()) {
        Op op = path.element();
        int index = next.removeAtIndex(next.size() - 1);
        if (index == op.uses().size()) {
          visit.accept(path.pop());
          continue;
        }
        next.add(index + 1);
        Op producer = op.uses().get(index).value().producer();
        if (producer != null && isNew.test(producer)) {
          path.push(producer);
          next.add(0);
        }
      }
    }
  }

  Form form(Op op) {
    return forms[op.id()];
  }

  String label(Op op) {
    return form(op).label();
  }

  String label(Block block) {
    return labels.of(block);
  }

  /**
   * The types of a block's arguments, for an op whose custom syntax declares them in its own text.
   * Where that states no type, as for the variable of a loop, it is taken for an index.
   */
  String argumentTypes(Block block) {
    return block.arguments().stream()
        .map(types::of)
        .map(type -> type == null ? "index" : labels.of(type))
        .collect(joining(","));
  }

  /** What the reference calls this symbol; empty if the op is none. */
  String symbol(Op op) {
    return op.results().isEmpty()
        ? op.symbol().map(name -> labels.symbols.getOrDefault(name, name)).orElse("")
        : "";
  }

  int position(Value value) {
    return value.producer() == null ? positions.applyAsInt(value) : value.index();
  }

  /** A hash of an op and of all that it is computed from. */
  long structure(Op op) {
    return structures[op.id()];
  }

  long structure(Value value) {
    Op producer = value.producer();
    Op owner = value.owner();
    long source =
        producer != null
            ? Math.max(CYCLE, structures[producer.id()])
            : Hash.of(owner == null ? "" : owner.name() + symbol(owner));
    return Hash.mix(source, position(value));
  }

  /** A hash of an op whose operands have these hashes. */
  long structure(Op op, ToLongFunction<Value> operands) {
    long hash = form(op).hash();
    for (Use use : op.uses()) {
      hash = Hash.mix(hash, operands.applyAsLong(use.value()));
    }
    return hash;
  }

  boolean hasStructure(long structure) {
    return allStructures.contains(structure);
  }

  /** Whether an op ends its block. */
  static boolean endsBlock(Op op) {
    return op.has(Trait.TERMINATOR) || !op.successors().isEmpty();
  }

  /** Whether an op has an effect whose order in its block matters. */
  boolean isOrdered(Op op) {
    Op parent = op.parent();
    return writes.get(op.id())
        && !endsBlock(op)
        && symbol(op).isEmpty()
        && (parent == null || !parent.has(Trait.GRAPH));
  }

  boolean hasEffects(Op op) {
    return writes.get(op.id()) || !symbol(op).isEmpty();
  }

  /** Whether an op reads memory but does not write it. */
  boolean onlyReads(Op op) {
    return reads.get(op.id()) && !writes.get(op.id());
  }

  @Nullable Op previousEffect(Op op) {
    return previousEffect[op.id()] < 0 ? null : program.ops().get(previousEffect[op.id()]);
  }

  int line(Op op) {
    return program.source().line(op.span().start());
  }

  /** An op as it is written, on one line and without its regions and location. */
  static String written(Op op) {
    String header = op.header();
    return header
        .substring(0, header.length() - op.location().map(String::length).orElse(0))
        .replaceAll("\\s+", " ")
        .strip();
  }
}

package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Records which ops and blocks of the two programs are paired, and pairs lists of ops. */
final class Counterparts {
  private static final int FARTHEST_ANCHOR = 1000;

  private final Graph ours;
  private final Graph theirs;

  /** The partner of each op, by its id. */
  private final @Nullable Op[] ofOurs;

  private final @Nullable Op[] ofTheirs;

  /** Each pair is stored in both directions. */
  private final Map<Block, Block> blocks = new HashMap<>();

  private final Set<Op> moved = new HashSet<>();

  Counterparts(Graph ours, Graph theirs) {
    this.ours = ours;
    this.theirs = theirs;
    ofOurs = new Op[ours.program.ops().size()];
    ofTheirs = new Op[theirs.program.ops().size()];
  }

  /** Whether an op is a top module without a name or attributes, such as a printer adds. */
  static boolean isWrapper(Op op) {
    return op.has(Trait.MODULE)
        && op.parent() == null
        && op.regions().size() == 1
        && op.header().matches("(?s)\"?(builtin\\.)?module\"?[\\s(){}:>-]*(loc\\(.*)?");
  }

  void add(Op old, Op now) {
    ofOurs[old.id()] = now;
    ofTheirs[now.id()] = old;
  }

  void add(Block old, Block now) {
    blocks.put(old, now);
    blocks.put(now, old);
  }

  void markMoved(Op old) {
    moved.add(old);
  }

  boolean has(Op op) {
    return partner(op) != null;
  }

  boolean has(Block block) {
    return blocks.containsKey(block);
  }

  @Nullable Op partner(@Nullable Op op) {
    return op == null
        ? null
        : (op.tokens().equals(ours.program.tokens()) ? ofOurs : ofTheirs)[op.id()];
  }

  boolean are(Block old, Block now) {
    return now.equals(blocks.get(old));
  }

  boolean are(Value old, Value now) {
    boolean sameKind = (old.producer() == null) == (now.producer() == null);
    if (!sameKind || ours.position(old) != theirs.position(now)) {
      return false;
    }
    // The arguments of a declaration have no block.
    if (old.producer() != null || old.block() == null) {
      return now.owner() != null && Objects.equals(partner(old.owner()), now.owner());
    }
    return now.block() != null && Objects.equals(blocks.get(old.block()), now.block());
  }

  /** Whether the block of either argument has been paired. */
  boolean knows(Value old, Value now) {
    return blocks.containsKey(old.block()) || blocks.containsKey(now.block());
  }

  /** Whether two ops are in paired blocks, and the last unmoved effects before them are paired. */
  boolean followSameEffect(Op old, Op now) {
    Op first = anchor(ours, old);
    Op second = anchor(theirs, now);
    return (!has(old.block()) && !has(now.block()))
        || (are(old.block(), now.block()) && Objects.equals(partner(first), second));
  }

  private @Nullable Op anchor(Graph graph, Op op) {
    Op effect = graph.previousEffect(op);
    for (int steps = 0;
        effect != null
            && (!has(effect) || moved.contains(effect) || moved.contains(partner(effect)));
        steps++) {
      effect = steps < FARTHEST_ANCHOR ? graph.previousEffect(effect) : null;
    }
    return effect;
  }

  /**
   * Pairs ops with effects. Equal ops at the start and the end of both lists are paired by
   * position, so that deleting one of several equal stores does not look like a move.
   */
  OpPairing inOrder(List<Op> old, List<Op> now) {
    int most = Math.min(old.size(), now.size());
    int head = 0;
    while (head < most && ours.structure(old.get(head)) == theirs.structure(now.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < most
        && ours.structure(old.get(old.size() - 1 - tail))
            == theirs.structure(now.get(now.size() - 1 - tail))) {
      tail++;
    }
    Map<Op, Object> places = new HashMap<>();
    for (int i = -tail; i < head; i++) {
      places.put(old.get(Math.floorMod(i, old.size())), i);
      places.put(now.get(Math.floorMod(i, now.size())), i);
    }
    Function<Graph, List<Function<Op, Object>>> keys =
        graph ->
            List.of(
                op -> places.getOrDefault(op, op),
                graph::structure,
                op -> graph.form(op).hash(),
                Op::name);
    return OpPairing.of(old, now, keys.apply(ours), keys.apply(theirs));
  }

  /** Pairs terminators: those of the same name first, and then any. */
  OpPairing byName(List<Op> old, List<Op> now) {
    List<Function<Op, Object>> keys = List.of(Op::name, op -> "");
    return OpPairing.of(old, now, keys, keys);
  }

  OpPairing bySymbol(List<Op> old, List<Op> now) {
    return OpPairing.of(old, now, List.of(ours::symbol), List.of(theirs::symbol));
  }

  /**
   * Pairs ops whose order does not matter, first by their operands. Paired values count as equal.
   */
  OpPairing byOperands(List<Op> old, List<Op> now) {
    return OpPairing.of(old, now, operandKeys(ours), operandKeys(theirs));
  }

  private List<Function<Op, Object>> operandKeys(Graph graph) {
    Map<Op, Long> hashes = new HashMap<>();
    ToLongFunction<Value> operand =
        value -> {
          Op producer = value.producer();
          Op paired =
              producer == null
                  ? null
                  : graph.equals(ours) && has(producer) ? producer : partner(producer);
          return paired != null
              ? Hash.mix(paired.id(), value.index())
              : Hash.mix(
                  producer == null ? 0 : hashes.getOrDefault(producer, 0L), graph.structure(value));
        };
    Set<Op> seen = new HashSet<>();
    return List.of(
        op -> {
          Graph.producersFirst(
              List.of(op),
              each -> (each.equals(op) || !has(each)) && seen.add(each),
              each ->
                  hashes.put(
                      each, Hash.mix(graph.structure(each, operand), contents(graph, each))));
          return hashes.getOrDefault(op, 0L);
        },
        graph::structure,
        op -> graph.form(op).hash(),
        Op::name);
  }

  private static long contents(Graph graph, Op op) {
    return op.blocks().flatMap(block -> block.ops().stream()).mapToLong(graph::structure).sum();
  }

  /** Pairs equal ops that the matcher has not reached, so that only real changes are shown. */
  OpPairing rest() {
    Function<Graph, List<Function<Op, Object>>> keys =
        graph -> List.of(graph::structure, op -> graph.form(op).hash());
    return OpPairing.of(unpaired(ours), unpaired(theirs), keys.apply(ours), keys.apply(theirs));
  }

  private List<Op> unpaired(Graph graph) {
    return graph.program.ops().stream()
        .filter(op -> !has(op) && !isWrapper(op))
        .filter(op -> !op.has(Trait.IMPLICIT) || !op.uses().isEmpty())
        .toList();
  }
}

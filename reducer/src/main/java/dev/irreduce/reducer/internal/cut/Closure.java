package dev.irreduce.reducer.internal.cut;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Edges;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Successor;
import dev.irreduce.parser.internal.model.SymbolUse;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.BranchChanges;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.edit.StandInKind;
import dev.irreduce.reducer.internal.edit.StandIns;
import dev.irreduce.reducer.internal.edit.Sweep;
import dev.irreduce.reducer.internal.edit.Visibility;
import dev.irreduce.reducer.internal.judge.Proposal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.jspecify.annotations.Nullable;

/**
 * The smallest valid program around some ops, the <em>seeds</em>. It keeps their parents,
 * terminators and symbols, producers that have no operands, and a path from each result to a store
 * or a return. Every other operand gets a stand-in. With the {@code math.exp} as the seed:
 *
 * <pre>{@code
 * func.func @f(%m: memref<f32>) -> f32 {        func.func @f(%m: memref<f32>, %a: f32) -> f32 {
 *   %a = memref.load %m[] : memref<f32>
 *   %b = math.exp %a : f32                        %b = math.exp %a : f32
 *   %c = arith.addf %b, %a : f32
 *   return %c : f32                               return %b : f32
 * }                                             }
 * }</pre>
 */
final class Closure {
  /** What the closures over one program share. */
  static final class Base {
    final EditContext context;
    final SinkPaths sinks;
    final boolean trustsGuesses;

    private final Map<Region, BlockPaths> paths = new HashMap<>();

    Base(EditContext context, boolean trustsGuesses) {
      this.context = context;
      this.trustsGuesses = trustsGuesses;

      sinks = new SinkPaths(context.program());
    }

    BlockPaths paths(Block block) {
      return paths.computeIfAbsent(block.region(), BlockPaths::new);
    }
  }

  private final Base base;
  private final EditContext context;
  private final RepairStrategy strategy;

  /** The origins of ops that keep their bodies and the real producers of their operands. */
  private final IntSet pinned;

  private final BitSet kept = new BitSet();

  /** See {@link SinkChains#reads}. */
  private final Map<Use, Value> reads;

  /** Ops that are kept, but whose own needs have not been looked at yet. */
  private final Deque<Op> work = new ArrayDeque<>();

  private final Set<Block> blocks = new HashSet<>();

  /** Blocks from which a path to an exit is kept. */
  private final Set<Block> leadOut = new HashSet<>();

  /** For each branch, the edges that are kept. With only one, it becomes a plain jump. */
  private final Map<Op, Set<Successor>> edges = new HashMap<>();

  /** Values that are needed, and get a stand-in unless their producer is kept after all. */
  private final Set<Value> open = new LinkedHashSet<>();

  Closure(Base base, RepairStrategy strategy, IntSet pinned, List<Op> seeds) {
    this.pinned = pinned;
    this.base = base;
    this.context = base.context;
    this.strategy = strategy;
    reads = new SinkChains(base, seeds, strategy != RepairStrategy.CAUTIOUS).reads;
    // The work list is a stack, so the last seed goes first. The path to its block often passes
    // through those of the earlier seeds.
    seeds.stream().sorted(Comparator.comparingInt(Op::id)).forEach(this::keep);
    drain();
    reads.forEach(this::keepFlow);
    drain();
    // A function that has gained a caller can no longer gain arguments.
    for (int size = -1; size != kept.cardinality(); ) {
      size = kept.cardinality();
      List.copyOf(open).forEach(this::need);
      drain();
    }
  }

  boolean contains(Op op) {
    return kept.get(op.id());
  }

  int size() {
    return kept.cardinality();
  }

  private void keep(Op op) {
    if (!contains(op)) {
      kept.set(op.id());
      work.push(op);
    }
  }

  private void keepFlow(Use use, Value read) {
    Optional.ofNullable(read.producer()).ifPresent(this::keep);
    Value onward = base.sinks.nextValue(use.value());
    Successor edge =
        use.op().successors().stream()
            .filter(each -> onward != null && each.block().equals(onward.block()))
            .findFirst()
            .orElse(null);
    if (edge == null) {
      keep(use.op());
    } else {
      keepBlock(use.op().block());
      keepEdge(edge);
      keepBlock(edge.block());
    }
  }

  private Value readBy(Use use) {
    return reads.getOrDefault(use, use.value());
  }

  private void drain() {
    while (!work.isEmpty()) {
      Op op = work.pop();
      keepBlock(op.block());
      boolean isPinned = pinned.contains(op.origin());
      if (op.seems(Trait.WHOLE) || (isPinned && op.symbol().isEmpty())) {
        context.program().ops().subList(op.id(), op.lastNestedId() + 1).forEach(this::keep);
      }
      op.regions().forEach(region -> keepBlock(region.entry()));
      for (Successor edge : op.successors()) {
        keepEdge(edge);
        keepBlock(edge.block());
      }
      for (SymbolUse use : op.symbolUses()) {
        Optional.ofNullable(use.target()).ifPresent(this::keep);
      }
      for (Use use : op.uses()) {
        need(readBy(use));
        if (isPinned && use.value().producer() != null) {
          keep(use.value().producer());
        }
      }
      if (op.has(Trait.ALLOCATES) && !context.knowledge().allows(Tag.RELAX)) {
        context.tagger().accessesOf(op).stream()
            .filter(access -> !access.has(Trait.READS))
            .forEach(this::keep);
      }
    }
  }

  /** Keeps a block with a way in and a way out. */
  private void keepBlock(Block block) {
    if (!blocks.add(block)) {
      return;
    }
    Optional.ofNullable(block.region().owner()).ifPresent(this::keep);
    keepUnremovable(block);
    if (block.region().blocks().size() == 1) {
      Optional.ofNullable(block.terminator()).ifPresent(this::keep);
      return;
    }
    BlockPaths paths = base.paths(block);
    boolean entered =
        block.predecessors().stream()
            .anyMatch(edge -> edges.getOrDefault(edge.op(), Set.of()).contains(edge));
    for (Successor in = entered ? null : paths.arriving(block); in != null; ) {
      keepEdge(in);
      in = passThrough(in.op().block()) ? paths.arriving(in.op().block()) : null;
    }
    for (Block at = block; leadOut.add(at); ) {
      Successor out = paths.leaving(at);
      if (out == null) {
        Optional.ofNullable(at.terminator()).ifPresent(this::keep);
        break;
      }
      keepEdge(out);
      at = out.block();
      passThrough(at);
    }
  }

  /** Keeps a block that lies on a path. Returns whether it is new. */
  private boolean passThrough(Block block) {
    boolean added = blocks.add(block);
    if (added) {
      keepUnremovable(block);
    }
    return added;
  }

  /** Keeps the ops whose removal the oracle could not judge. */
  private void keepUnremovable(Block block) {
    EditPolicy knowledge = context.knowledge();
    if (!knowledge.allows(Tag.RELAX) || !knowledge.allows(Tag.REPLACE)) {
      block.ops().stream()
          .filter(
              op ->
                  op.successors().size() > 1
                      || !knowledge.allows(context.tagger().erasing(op, other -> false)))
          .forEach(this::keep);
    }
  }

  private void keepEdge(Successor edge) {
    Set<Successor> taken = edges.computeIfAbsent(edge.op(), op -> new HashSet<>());
    if (!taken.add(edge)) {
      return;
    }
    if (taken.size() > 1
        || edge.op().successors().size() == 1
        || BranchChanges.toJump(edge, context.types()) == null) {
      keep(edge.op());
    } else {
      requireNonNull(Edges.operands(edge)).forEach(use -> need(readBy(use)));
    }
  }

  private void need(Value value) {
    Op producer = value.producer();
    if (producer == null) {
      Block block = value.block();
      if (block != null && block.index() > 0 && !blocks.contains(block) && !block.ops().isEmpty()) {
        keep(block.ops().get(block.ops().size() - 1));
      }
    } else if (!contains(producer)) {
      if ((producer.uses().isEmpty() && producer.regions().isEmpty() && !producer.has(Trait.CALL))
          || standIn(value) == null) {
        keep(producer);
      } else {
        open.add(value);
      }
    }
  }

  private StandIns.@Nullable Supply standIn(Value value) {
    ValueType type = context.types().of(value);
    if (type == null || (!type.certain() && !base.trustsGuesses)) {
      return null;
    }
    FunctionSignature function = context.standIns().host(value);
    boolean mayGrow =
        function != null
            && strategy.repairs.contains(StandInKind.ARGUMENT)
            && function.op().referrers().stream()
                .noneMatch(use -> contains(use.op()) && !use.op().has(Trait.NAMES_SYMBOL));
    // Zero keeps a subscript in bounds, but elsewhere tends to fold the code around it away.
    boolean subscript =
        context.program().facts().isAddressType(type.key())
            && value.uses().stream()
                .noneMatch(use -> use.op().facts().setting(Setting.SENSITIVE).isPresent());
    return strategy.repairs.stream()
        .filter(repair -> !(subscript && repair == StandInKind.ONE))
        .map(repair -> context.standIns().supply(value, repair, mayGrow ? function : null))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** The program that holds only this closure, unless its repairs clash. */
  Optional<Proposal> proposal(String hypothesis) {
    Program program = context.program();
    List<Change> changes = new ArrayList<>();
    Tag tag = Tag.PRESERVE;
    for (int id = 0; id < program.ops().size(); id++) {
      Op op = program.ops().get(id);
      if (contains(op)) {
        if (!op.referrers().isEmpty()
            && op.referrers().stream().noneMatch(use -> contains(use.op()))
            && op.lastNestedId() > op.id()) {
          changes.addAll(Visibility.publish(op));
        }
        for (Region region : op.regions()) {
          region.blocks().stream()
              .filter(block -> !blocks.contains(block))
              .map(Change.EraseBlock::new)
              .forEach(changes::add);
        }
        continue;
      }
      Set<Successor> taken =
          op.successors().isEmpty() ? Set.of() : edges.getOrDefault(op, Set.of());
      changes.add(
          taken.isEmpty()
              ? new Change.EraseOp(op)
              : requireNonNull(BranchChanges.toJump(taken.iterator().next(), context.types())));
      if (tag != Tag.RELAX) {
        tag =
            tag.weakest(taken.isEmpty() ? context.tagger().erasing(op, this::contains) : Tag.RELAX);
      }
      id = op.lastNestedId();
    }
    for (Map.Entry<Use, Value> read : reads.entrySet()) {
      if (!read.getValue().equals(read.getKey().value())
          && !pinned.contains(read.getKey().op().origin())) {
        changes.add(new Change.ReplaceUse(read.getKey(), read.getValue()));
        tag =
            tag == Tag.RELAX ? tag : tag.weakest(context.tagger().changing(read.getKey().value()));
      }
    }
    for (Value value : open) {
      StandIns.Supply supply = contains(requireNonNull(value.producer())) ? null : standIn(value);
      if (supply != null) {
        changes.add(supply.change());
        tag = tag.weakest(supply.tag());
      }
    }
    Tag weakest = tag;
    EditPolicy knowledge = context.knowledge();
    return Rewriter.apply(program, changes)
        .map(
            cut ->
                strategy == RepairStrategy.NEUTRAL
                    ? Sweep.signatures(program, cut, knowledge)
                    : new Sweep.Result(Sweep.definitions(program, cut, knowledge), weakest))
        .map(
            swept ->
                new Proposal(
                    swept.program(), Cut.NAME, List.of(hypothesis), weakest.weakest(swept.tag())));
  }
}

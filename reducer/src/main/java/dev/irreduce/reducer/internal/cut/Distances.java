package dev.irreduce.reducer.internal.cut;

import dev.irreduce.parser.internal.analysis.Edges;
import dev.irreduce.parser.internal.analysis.Flow;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.SymbolUse;
import dev.irreduce.parser.internal.model.Value;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Orders ops by how closely they are tied to some others, since a failure's ops tend to cluster.
 */
final class Distances {
  private static final int PARENT = 1;
  private static final int CALLER = 1;
  private static final int PRODUCER = 2;
  private static final int BRANCH = 2;
  private static final int USER = 3;

  /** Another op on the same value, such as the store before a load. */
  private static final int FELLOW_USER = 5;

  private static final int CHILD = 6;

  private final int[] distance;
  private final BitSet sharedOut = new BitSet();
  private final Flow flow = new Flow();
  private final PriorityQueue<Entry> queue =
      new PriorityQueue<>(Comparator.comparingInt(Entry::distance));

  private record Entry(Op op, int distance) {}

  private Distances(Program program) {
    distance = new int[program.ops().size()];
    Arrays.fill(distance, Integer.MAX_VALUE);
  }

  /** The ops, nearest to the sources first. */
  static List<Op> nearestFirst(Program program, List<Op> sources, List<Op> ops) {
    Distances distances = new Distances(program);
    sources.forEach(source -> distances.reach(source, 0));
    distances.spread();
    int anchor = sources.isEmpty() ? 0 : sources.get(0).id();
    return ops.stream()
        .sorted(
            Comparator.<Op>comparingInt(op -> distances.distance[op.id()])
                .thenComparingInt(op -> Math.abs(op.id() - anchor)))
        .toList();
  }

  private void reach(@Nullable Op op, int at) {
    if (op != null && at < distance[op.id()]) {
      distance[op.id()] = at;
      queue.add(new Entry(op, at));
    }
  }

  private void spread() {
    while (!queue.isEmpty()) {
      Entry entry = queue.remove();
      Op op = entry.op();
      int at = entry.distance();
      if (at > distance[op.id()] || op.has(Trait.CONSTANT)) {
        continue;
      }
      reach(op.parent(), at + PARENT);
      op.referrers().forEach(use -> reach(use.op(), at + CALLER));
      op.symbolUses().forEach(use -> reach(use.target(), at + PRODUCER));
      op.block().predecessors().forEach(edge -> reach(edge.op(), at + BRANCH));
      reach(op.block().terminator(), at + (Edges.leaving(op.block()).isEmpty() ? CHILD : USER));
      op.uses().forEach(use -> reachSources(use.value(), at));
      op.results().forEach(result -> result.uses().forEach(use -> reach(use.op(), at + USER)));
      op.results().forEach(result -> reachFeeders(result, at));
      reachCalleesReaders(op, at);
      int inside = at + CHILD * (op.symbol().isPresent() ? 2 : 1);
      op.blocks().flatMap(block -> block.ops().stream()).forEach(child -> reach(child, inside));
    }
  }

  /** What a call passes flows on to the ops that read the callee's arguments. */
  private void reachCalleesReaders(Op op, int at) {
    if (op.seems(Trait.CALL)) {
      op.symbolUses().stream()
          .map(SymbolUse::target)
          .filter(Objects::nonNull)
          .flatMap(callee -> callee.regions().stream())
          .flatMap(body -> body.entry().arguments().stream())
          .flatMap(argument -> argument.uses().stream())
          .forEach(use -> reach(use.op(), at + USER));
    }
  }

  private void reachSources(Value value, int at) {
    Op producer = value.producer();
    reach(producer, at + PRODUCER);
    if (!sharedOut.get(value.id()) && (producer == null || !producer.has(Trait.CONSTANT))) {
      sharedOut.set(value.id());
      value.uses().forEach(other -> reach(other.op(), at + FELLOW_USER));
      if (producer == null) {
        reachFeeders(value, at);
      }
    }
  }

  private void reachFeeders(Value value, int at) {
    Stream.concat(flow.newlyFeeding(value).stream(), Flow.feedingAcrossCalls(value).stream())
        .forEach(
            use -> {
              reach(use.op(), at + PRODUCER);
              reach(use.value().producer(), at + USER);
            });
  }
}

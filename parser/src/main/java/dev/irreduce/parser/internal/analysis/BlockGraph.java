package dev.irreduce.parser.internal.analysis;

import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Successor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/** Which blocks of a region must run before which, and which of its edges are part of a loop. */
public final class BlockGraph {
  private static final int NONE = -1;

  /** Each block comes before those that it leads to, except along edges that close a loop. */
  private final List<Block> order = new ArrayList<>();

  /** For each block, by its index: the position in {@link #order}. */
  private final int[] rank;

  /**
   * For each block: the nearest other one that every path to it passes, or none if no path does.
   */
  private final int[] dominator;

  /**
   * For each block: a number that it shares with the blocks that it can reach and be reached by.
   */
  private final int[] loop;

  private BlockGraph(Region region) {
    int count = region.blocks().size();
    rank = new int[count];
    dominator = new int[count];
    loop = new int[count];
    sort(region);
    findDominators();
    findLoops();
  }

  private static BlockGraph around(Block block) {
    Region region = block.region();
    Op owner = region.owner();
    return owner == null
        ? new BlockGraph(region)
        : owner.readOnce("blocks", region, () -> new BlockGraph(region));
  }

  /** Whether every path from the entry to a block passes through another of the same region. */
  public static boolean dominates(Block earlier, Block later) {
    BlockGraph graph = around(later);
    int at = later.index();
    while (at > 0 && graph.rank[at] > graph.rank[earlier.index()]) {
      at = graph.dominator[at];
    }
    return at == earlier.index() || graph.dominator[later.index()] == NONE;
  }

  /** Whether a path that starts with this edge can come back to it. */
  public static boolean isInALoop(Successor edge) {
    BlockGraph graph = around(edge.block());
    return graph.loop[edge.block().index()] == graph.loop[edge.op().block().index()];
  }

  /** Lists the blocks in the reverse of the order in which a depth-first walk leaves them. */
  private void sort(Region region) {
    record Visit(Block block, Iterator<Successor> edges) {}
    BitSet seen = new BitSet();
    Deque<Visit> path = new ArrayDeque<>();
    for (Block start : region.blocks()) {
      for (Block next = start; next != null || !path.isEmpty(); ) {
        if (next != null && !seen.get(next.index())) {
          seen.set(next.index());
          path.push(new Visit(next, Edges.leaving(next).iterator()));
        }
        Visit last = path.peek();
        next = last != null && last.edges().hasNext() ? last.edges().next().block() : null;
        if (last != null && next == null) {
          order.add(path.pop().block());
        }
      }
    }
    Collections.reverse(order);
    for (int position = 0; position < order.size(); position++) {
      rank[order.get(position).index()] = position;
    }
  }

  /** A block's dominator is the nearest one that all its sources share. Loops take more rounds. */
  private void findDominators() {
    Arrays.fill(dominator, NONE);
    dominator[0] = 0;
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Block block : order.subList(rank[0] + 1, order.size())) {
        int shared =
            sources(block).stream()
                .mapToInt(Block::index)
                .filter(source -> dominator[source] != NONE)
                .reduce(this::sharedDominator)
                .orElseThrow();
        changed |= dominator[block.index()] != shared;
        dominator[block.index()] = shared;
      }
    }
  }

  private int sharedDominator(int first, int second) {
    int one = first;
    int other = second;
    while (one != other) {
      if (rank[one] > rank[other]) {
        one = dominator[one];
      } else {
        other = dominator[other];
      }
    }
    return one;
  }

  /** In this order, a walk against the edges meets no new blocks but those of the start's loop. */
  private void findLoops() {
    Arrays.fill(loop, NONE);
    for (Block start : order) {
      Deque<Block> work = new ArrayDeque<>(List.of(start));
      while (!work.isEmpty()) {
        Block block = work.pop();
        if (loop[block.index()] == NONE) {
          loop[block.index()] = start.index();
          work.addAll(sources(block));
        }
      }
    }
  }

  /** The blocks that end in a branch to this one. */
  private static List<Block> sources(Block block) {
    return block.predecessors().stream()
        .map(Successor::op)
        .filter(branch -> branch.equals(branch.block().ops().get(branch.block().ops().size() - 1)))
        .map(Op::block)
        .toList();
  }
}

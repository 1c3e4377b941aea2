package dev.irreduce.reducer.internal.cut;

import dev.irreduce.parser.internal.analysis.Edges;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Successor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For each block of a region, the shortest way there from the entry and from there to an exit. */
final class BlockPaths {
  private final Map<Block, Successor> arriving = new HashMap<>();
  private final Map<Block, Successor> leaving = new HashMap<>();

  BlockPaths(Region region) {
    Deque<Block> work = new ArrayDeque<>(List.of(region.entry()));
    while (!work.isEmpty()) {
      for (Successor edge : Edges.leaving(work.removeFirst())) {
        if (edge.block().index() > 0 && arriving.putIfAbsent(edge.block(), edge) == null) {
          work.addLast(edge.block());
        }
      }
    }
    region.blocks().stream().filter(block -> Edges.leaving(block).isEmpty()).forEach(work::addLast);
    while (!work.isEmpty()) {
      for (Successor edge : work.removeFirst().predecessors()) {
        if (leaving.putIfAbsent(edge.op().block(), edge) == null) {
          work.addLast(edge.op().block());
        }
      }
    }
  }

  /** Null for the entry and for unreachable blocks. */
  @Nullable Successor arriving(Block block) {
    return arriving.get(block);
  }

  /** Null for an exit. In an endless loop, any edge. */
  @Nullable Successor leaving(Block block) {
    return leaving.getOrDefault(block, Edges.leaving(block).stream().findFirst().orElse(null));
  }
}

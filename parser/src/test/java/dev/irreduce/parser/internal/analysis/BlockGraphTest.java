package dev.irreduce.parser.internal.analysis;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Successor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the graph's answers with plain searches, on random branches. */
class BlockGraphTest {
  private static Stream<Region> regions() {
    Random random = new Random(1);
    return IntStream.range(0, 400).mapToObj(i -> region(random, 1 + i % 12));
  }

  private static Region region(Random random, int blocks) {
    StringBuilder text = new StringBuilder("func.func @f() {\n");
    for (int block = 0; block < blocks; block++) {
      String targets =
          random
              .ints(random.nextInt(3), 0, blocks)
              .mapToObj(to -> "^b" + to)
              .collect(joining(", "));
      text.append("^b%d:\n  \"a.go\"()[%s] : () -> ()\n".formatted(block, targets));
    }
    return Program.parse("a", text + "}").ops().get(0).regions().get(0);
  }

  @Test
  void aBlockDominatesThoseThatCannotBeReachedWithoutIt() {
    regions()
        .forEach(
            region -> {
              for (Block earlier : region.blocks().subList(1, region.blocks().size())) {
                BitSet without = Edges.reachable(region, edge -> !edge.block().equals(earlier));
                for (Block later : region.blocks()) {
                  assertThat(BlockGraph.dominates(earlier, later))
                      .isEqualTo(!without.get(later.index()));
                }
              }
            });
  }

  @Test
  void anEdgeIsInALoopIfItsTargetLeadsBackToIt() {
    regions()
        .flatMap(region -> region.blocks().stream())
        .flatMap(block -> Edges.leaving(block).stream())
        .forEach(
            edge ->
                assertThat(BlockGraph.isInALoop(edge))
                    .isEqualTo(reachedFrom(edge.block()).contains(edge.op().block())));
  }

  private static List<Block> reachedFrom(Block start) {
    List<Block> reached = new ArrayList<>(List.of(start));
    for (int i = 0; i < reached.size(); i++) {
      for (Successor edge : Edges.leaving(reached.get(i))) {
        if (!reached.contains(edge.block())) {
          reached.add(edge.block());
        }
      }
    }
    return reached;
  }
}

package dev.irreduce.parser.internal.analysis;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Successor;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.collections.api.map.primitive.IntIntMap;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;
import org.jspecify.annotations.Nullable;

/** Reads the control-flow edges between blocks, and the operands that branches pass along them. */
public final class Edges {
  private Edges() {}

  /** The operands that become the target's arguments, or null if the text does not show which. */
  public static @Nullable List<Use> operands(Successor edge) {
    Op op = edge.op();
    int count = edge.block().arguments().size();
    if (count == 0) {
      return List.of();
    }
    if (!op.isGeneric()) {
      Tokens tokens = op.tokens();
      if (!tokens.is(edge.token() + 1, Kind.LPAREN)) {
        return null;
      }
      List<Use> passed = op.usesIn(tokens.inside(edge.token() + 1));
      return passed.size() == count ? passed : null;
    }
    int end = op.readOnce("ends", () -> endsOfOperands(op)).get(edge.token());
    return end >= count ? op.uses().subList(end - count, end) : null;
  }

  /**
   * Generic syntax lists the successors' operands last, in order. For the token of each successor,
   * this gives the index after its last operand.
   */
  private static IntIntMap endsOfOperands(Op branch) {
    IntIntHashMap ends = new IntIntHashMap();
    int end = branch.uses().size();
    for (int i = branch.successors().size() - 1; i >= 0; i--) {
      Successor edge = branch.successors().get(i);
      ends.put(edge.token(), end);
      end -= edge.block().arguments().size();
    }
    return ends;
  }

  /** The argument list in a block's label. For a block without one, where it would go. */
  public static ItemList argumentList(Block block) {
    Op owner = requireNonNull(block.region().owner());
    Tokens tokens = owner.tokens();
    int label = block.labelToken();
    if (label < 0) {
      return new ItemList(
          List.of(),
          new Range(block.range().from(), block.range().from()),
          tokens.newline() + "^entry(",
          "):");
    }
    if (!tokens.is(label + 1, Kind.LPAREN)) {
      return new ItemList(List.of(), new Range(label + 1, label + 1), "(", ")");
    }
    return owner.readOnce(
        "label",
        block,
        () -> ItemList.of(tokens, tokens.inside(label + 1), tokens.group(label + 1)));
  }

  /** The edges that leave a block. */
  public static List<Successor> leaving(Block block) {
    return block.ops().isEmpty() ? List.of() : block.ops().get(block.ops().size() - 1).successors();
  }

  /** The indexes of the blocks that can be reached from the entry over the allowed edges. */
  public static BitSet reachable(Region region, Predicate<Successor> allowed) {
    BitSet seen = new BitSet();
    Deque<Block> work = new ArrayDeque<>(List.of(region.entry()));
    seen.set(0);
    while (!work.isEmpty()) {
      for (Successor edge : leaving(work.pop())) {
        if (allowed.test(edge) && !seen.get(edge.block().index())) {
          seen.set(edge.block().index());
          work.push(edge.block());
        }
      }
    }
    return seen;
  }
}

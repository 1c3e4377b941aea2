package dev.irreduce.reducer.internal.pass;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Edges;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Successor;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.BitSet;
import java.util.List;

/**
 * Removes blocks that cannot be reached, and blocks that only jump on. If {@code ^hop} holds only
 * {@code cf.br ^exit}, every branch to {@code ^hop} goes to {@code ^exit} instead.
 */
final class DropBlocks extends NamedPass {
  DropBlocks() {
    super("drop-blocks", "Remove blocks that cannot be reached, and bypass those that only jump");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    for (Block block : context.branchingBlocks()) {
      if (block.index() == 0) {
        dropUnreachable(block.region(), edits);
      } else if (block.ops().size() == 1 && !block.predecessors().isEmpty()) {
        bypass(block, context.tokens(), edits);
      }
    }
  }

  private static void dropUnreachable(Region region, List<Edit> edits) {
    BitSet reachable = Edges.reachable(region, edge -> true);
    List<Block> dead =
        region.blocks().stream().filter(block -> !reachable.get(block.index())).toList();
    String owner = Edit.nameOf(requireNonNull(region.owner()));
    Edit.of(owner, "unreachable blocks do not matter", Edit.LIKELY)
        .variant(dead.size())
        .addAll(dead.stream().map(Change.EraseBlock::new).toList())
        .into(edits);
    for (Block block : dead) {
      if (dead.size() > 1 && block.predecessors().isEmpty()) {
        Edit.of(owner, "unreachable " + block.label().orElse("") + " does not matter", Edit.EVEN)
            .variant(block.label())
            .add(new Change.EraseBlock(block))
            .into(edits);
      }
    }
  }

  private static void bypass(Block block, Tokens tokens, List<Edit> edits) {
    Op jump = block.ops().get(0);
    if (jump.successors().stream().map(Successor::block).distinct().count() != 1
        || jump.successors().get(0).block().equals(block)) {
      return;
    }
    Successor onward = jump.successors().get(0);
    boolean bare = block.arguments().isEmpty() && onward.block().arguments().isEmpty();
    boolean passesThrough =
        bare
            || (jump.uses().stream().map(Use::value).toList().equals(block.arguments())
                && block.arguments().stream().allMatch(argument -> argument.uses().size() == 1));
    if (!passesThrough
        && (!block.arguments().isEmpty()
            || jump.isGeneric()
            || !tokens.is(onward.token() + 1, Kind.LPAREN))) {
      return;
    }
    String target =
        tokens.text(
            passesThrough
                ? Range.of(onward.token())
                : new Range(onward.token(), tokens.after(onward.token() + 1)));
    Edit.Builder edit =
        Edit.of(jump, block.label().orElse("") + " can be bypassed", Edit.LIKELY)
            .add(new Change.EraseBlock(block))
            .tag(
                jump.facts().setting(Setting.JUMP).isPresent()
                        && (bare || jump.successors().size() == 1)
                    ? Tag.PRESERVE
                    : Tag.RELAX);
    for (Successor edge : block.predecessors()) {
      if (edge.op().isGeneric() && !passesThrough) {
        return; // Generic syntax has no place for operands after a label.
      }
      edit.replaceToken(tokens, edge.token(), target);
    }
    edit.into(edits);
  }
}

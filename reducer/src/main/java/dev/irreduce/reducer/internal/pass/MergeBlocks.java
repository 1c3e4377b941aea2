package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Edges;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Successor;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

/** Moves the ops of a block to the place of the only jump that leads to it. */
final class MergeBlocks extends NamedPass {
  MergeBlocks() {
    super("merge-blocks", "Merge a block into its only predecessor");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    for (Block block : context.branchingBlocks()) {
      if (block.predecessors().isEmpty() || block.ops().isEmpty()) {
        continue;
      }
      Successor edge = block.predecessors().get(0);
      Op jump = edge.op();
      List<Use> passed = Edges.operands(edge);
      // A branch with no known jump to turn into counts as one, if all its edges lead here.
      boolean isPlain = jump.successors().size() == 1;
      if (!jump.successors().equals(block.predecessors())
          || (!isPlain && jump.facts().likely(Setting.JUMP).isPresent())
          || jump.block().equals(block)
          || passed == null
          || !jump.results().isEmpty()) {
        continue;
      }
      Edit.Builder edit =
          Edit.of(jump, "the jump to " + block.label().orElse("") + " does not matter", Edit.SAFE)
              .tag(jump.facts().setting(Setting.JUMP).isPresent() ? Tag.PRESERVE : Tag.RELAX)
              .add(OpMover.replacing(jump, OpMover.copiesOf(block.ops())))
              .add(new Change.EraseBlock(block));
      for (Value argument : block.arguments()) {
        edit.add(new Change.ReplaceUses(argument, passed.get(argument.index()).value()));
      }
      edit.into(edits);
    }
  }
}

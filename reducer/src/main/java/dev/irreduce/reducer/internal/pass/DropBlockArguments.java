package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Edges;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;
import java.util.Objects;

/**
 * Removes a block argument and the operand that each branch passes to it. Its uses read one of
 * those operands if that is in scope, or else a stand-in.
 */
final class DropBlockArguments extends NamedPass {
  DropBlockArguments() {
    super("drop-block-arguments", "Remove a block argument and what branches pass to it");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    for (Block block : context.branchingBlocks()) {
      List<List<Use>> passed =
          block.predecessors().stream().map(Edges::operands).filter(Objects::nonNull).toList();
      if (block.index() > 0
          && passed.size() == block.predecessors().size()
          && !block.ops().isEmpty()) {
        for (Value argument : block.arguments()) {
          List<Use> incoming = passed.stream().map(uses -> uses.get(argument.index())).toList();
          drop(argument, incoming, block.ops().get(0), context, edits);
        }
      }
    }
  }

  private static void drop(
      Value argument, List<Use> incoming, Op first, EditContext context, List<Edit> edits) {
    boolean unused = incoming.containsAll(argument.uses());
    Edit.Builder edit =
        Edit.of(
                Edit.nameOf(argument),
                "block argument " + argument + " is not needed",
                unused ? Edit.SAFE * 2 : Edit.EVEN)
            .variant(unused)
            .add(new Change.DropValue(argument))
            .addAll(incoming.stream().map(Change.DropUse::new).toList());
    List<Value> sources =
        incoming.stream()
            .map(Use::value)
            .filter(value -> !value.equals(argument))
            .distinct()
            .toList();
    Value source =
        sources.stream()
            .filter(
                value ->
                    !first.block().equals(value.block())
                        && context.scopes().isVisible(value, first))
            .findFirst()
            .orElse(null);
    if (!unused && source != null) {
      edit.add(new Change.ReplaceUses(argument, source))
          .tag(sources.size() == 1 ? Tag.PRESERVE : context.tagger().changing(argument));
    } else if (!unused) {
      edit.supply(context.standIns().best(argument));
    }
    edit.into(edits);
  }
}

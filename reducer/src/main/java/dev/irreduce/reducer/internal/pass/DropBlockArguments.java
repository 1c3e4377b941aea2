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

final class DropBlockArguments extends NamedPass {
  DropBlockArguments() {
    super("drop-block-arguments", "Remove a block argument and what branches pass to it");
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    for (Block block : subject.branchingBlocks()) {
      List<List<Use>> passed =
          block.predecessors().stream().map(Edges::operands).filter(Objects::nonNull).toList();
      if (block.index() > 0
          && passed.size() == block.predecessors().size()
          && !block.ops().isEmpty()) {
        for (Value argument : block.arguments()) {
          drop(
              argument,
              passed.stream().map(uses -> uses.get(argument.index())).toList(),
              block.ops().get(0),
              subject,
              edits);
        }
      }
    }
  }

  private static void drop(
      Value argument, List<Use> incoming, Op first, EditContext subject, List<Edit> edits) {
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
                        && subject.scopes().isVisible(value, first))
            .findFirst()
            .orElse(null);
    if (!unused && source != null) {
      edit.add(new Change.ReplaceUses(argument, source))
          .tag(sources.size() == 1 ? Tag.PRESERVE : subject.tagger().changing(argument));
    } else if (!unused) {
      edit.supply(subject.standIns().best(argument));
    }
    edit.into(edits);
  }
}

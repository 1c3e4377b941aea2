package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Carried;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

/**
 * Removes one value that a loop or an {@code if} carries, with all its parts: the initial operand,
 * the region argument, the operand of the yield, and the result.
 */
final class DropCarriedValues extends NamedPass {
  DropCarriedValues() {
    super("drop-carried-values", "Remove an iter_arg or a region op's result, with its yield");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    for (Op op : context.editableOps()) {
      // Skip ops such as a reduction, whose region works on the elements of their operands.
      boolean passesValuesOn =
          op.has(Trait.WHILE)
              || op.has(Trait.CAPTURES)
              || op.regions().stream().allMatch(region -> region.entry().arguments().isEmpty());
      for (Carried carried : op.seems(Trait.WHOLE) ? List.<Carried>of() : Carried.of(op)) {
        if (passesValuesOn || carried.initial() != null) {
          drop(op, carried, context, edits);
        }
      }
    }
  }

  private static void drop(Op op, Carried carried, EditContext context, List<Edit> edits) {
    List<Value> used =
        carried.outputs().stream()
            .filter(output -> !carried.inputs().containsAll(output.uses()))
            .toList();
    Value named = carried.outputs().get(carried.outputs().size() - 1);
    String name =
        named.producer() == null
            ? Edit.nameOf(named)
            : Edit.nameOf(op)
                + Edit.nameOf(carried.inputs().get(0).value())
                + (op.results().size() - named.index());
    boolean resultUsed = used.stream().anyMatch(value -> value.producer() != null);
    Edit.Builder edit =
        Edit.of(
                name,
                op + " need not carry " + named,
                used.isEmpty() ? Edit.SAFE * 2 : resultUsed ? Edit.EVEN : Edit.LIKELY)
            .variant(used.size())
            .tag(op.facts().isKnown() ? Tag.PRESERVE : Tag.RELAX);
    carried.inputs().forEach(use -> edit.add(new Change.DropUse(use)));
    carried.outputs().forEach(value -> edit.add(new Change.DropValue(value)));
    Use initial = carried.initial();
    if (initial == null) {
      edit.supplyUsed(used, context);
    } else {
      used.forEach(
          value ->
              edit.add(new Change.ReplaceUses(value, initial.value()))
                  .tag(context.tagger().changing(value)));
    }
    edit.into(edits);
  }
}

package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.analysis.Carried;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

final class DropCarriedValues extends NamedPass {
  DropCarriedValues() {
    super("drop-carried-values", "Remove an iter_arg or a region op's result, with its yield");
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    for (Op op : subject.editableOps()) {
      // Where regions compute on elements, each result also has an operand or region argument.
      if (!op.has(Trait.WHOLE)
          && (op.has(Trait.WHILE)
              || op.has(Trait.CAPTURES)
              || op.facts().setting(Setting.INDUCTION).isPresent()
              || !op.facts().isKnown()
              || op.regions().stream()
                  .allMatch(
                      region ->
                          region.entry().arguments().stream()
                              .allMatch(argument -> Carried.initialOf(argument) != null)))) {
        Carried.of(op).forEach(column -> drop(op, column, subject, edits));
      }
    }
  }

  private static void drop(Op op, Carried column, EditContext subject, List<Edit> edits) {
    List<Value> used =
        column.outputs().stream()
            .filter(output -> !column.inputs().containsAll(output.uses()))
            .toList();
    Value named = column.outputs().get(column.outputs().size() - 1);
    String name =
        named.producer() == null
            ? Edit.nameOf(named)
            : Edit.nameOf(op)
                + Edit.nameOf(column.inputs().get(0).value())
                + (op.results().size() - named.index());
    boolean resultUsed = used.stream().anyMatch(value -> value.producer() != null);
    Edit.Builder edit =
        Edit.of(
                name,
                op + " need not carry " + named,
                used.isEmpty() ? Edit.SAFE * 2 : resultUsed ? Edit.EVEN : Edit.LIKELY)
            .variant(used.size());
    column.inputs().forEach(use -> edit.add(new Change.DropUse(use)));
    column.outputs().forEach(value -> edit.add(new Change.DropValue(value)));
    Use initial = column.initial();
    if (initial == null) {
      edit.supplyUsed(used, subject);
    } else {
      used.forEach(
          value ->
              edit.add(new Change.ReplaceUses(value, initial.value()))
                  .tag(subject.tagger().changing(value)));
    }
    edit.into(edits);
  }
}

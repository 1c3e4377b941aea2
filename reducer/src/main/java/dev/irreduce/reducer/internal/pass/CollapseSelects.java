package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.GuardGraph;
import dev.irreduce.reducer.internal.edit.StandInKind;
import dev.irreduce.reducer.internal.edit.Tagger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes a condition to be always true or always false. Each select on it becomes one of its arms,
 * each access that it masks loses the mask or goes, and so do the ops that only fed the other arm.
 */
final class CollapseSelects extends NamedPass {
  CollapseSelects() {
    super("collapse-selects", "Collapse the selects and masks of one condition to one arm");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Map<Value, List<Op>> byCondition = new LinkedHashMap<>();
    for (Op op : context.editableOps()) {
      Use condition = GuardGraph.conditionOf(op);
      if (condition != null) {
        byCondition.computeIfAbsent(condition.value(), key -> new ArrayList<>()).add(op);
      }
    }
    if (byCondition.isEmpty()) {
      return;
    }
    GuardGraph guards = new GuardGraph(context.program());
    byCondition.forEach(
        (condition, users) -> {
          for (boolean truth : new boolean[] {true, false}) {
            boolean proven = Constants.is(condition, truth);
            Edit.Builder edit =
                Edit.of(
                        Edit.nameOf(condition),
                        condition + " can always be " + truth,
                        proven ? Edit.SAFE : Edit.EVEN)
                    .variant(truth);
            List<Op> dead = guards.guardedBy(new GuardGraph.Literal(condition, !truth));
            dead.forEach(op -> edit.add(new Change.EraseOp(op)));
            users.stream()
                .filter(op -> !dead.contains(op))
                .forEach(op -> collapse(op, truth, proven, context, edit));
            edit.into(edits);
          }
        });
  }

  private static void collapse(
      Op op, boolean truth, boolean proven, EditContext context, Edit.Builder edit) {
    List<Use> uses = op.uses();
    if (truth && !op.has(Trait.SELECT)) {
      // Without the mask, lanes that were off may access invalid addresses.
      edit.tag(proven ? Tag.PRESERVE : Tag.RELAX);
      uses.stream()
          .skip(op.facts().position(Setting.MASK))
          .forEach(use -> edit.add(new Change.DropUse(use)));
      return;
    }
    int arm = !op.has(Trait.SELECT) ? op.facts().position(Setting.OTHERWISE) : truth ? 1 : 2;
    edit.add(new Change.EraseOp(op)).tag(proven ? Tag.PRESERVE : context.tagger().replacing(op));
    for (Value result : op.results()) {
      if (arm >= 0 && arm < uses.size()) {
        edit.add(new Change.ReplaceUses(result, uses.get(arm).value()))
            .tag(proven ? Tag.PRESERVE : Tagger.using(uses.get(arm).value()));
      } else if (!result.uses().isEmpty()) {
        edit.supply(context.standIns().supply(result, StandInKind.ZERO));
      }
    }
  }
}

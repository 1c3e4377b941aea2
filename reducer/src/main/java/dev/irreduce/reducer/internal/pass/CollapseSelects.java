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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Fixes a condition, and in the same step drops all that only the dead arms read. */
final class CollapseSelects extends NamedPass {
  CollapseSelects() {
    super("collapse-selects", "Collapse the selects and masks of one condition to one arm");
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    Map<Value, List<Op>> byCondition = new LinkedHashMap<>();
    for (Op op : subject.editableOps()) {
      Use condition = GuardGraph.conditionOf(op);
      if (condition != null) {
        byCondition.computeIfAbsent(condition.value(), key -> new ArrayList<>()).add(op);
      }
    }
    if (byCondition.isEmpty()) {
      return;
    }
    GuardGraph guards = new GuardGraph(subject.program());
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
                .forEach(op -> collapse(op, truth, proven, subject, edit));
            edit.into(edits);
          }
        });
  }

  private static void collapse(
      Op op, boolean truth, boolean proven, EditContext subject, Edit.Builder edit) {
    List<Use> uses = op.uses();
    if (truth && !op.has(Trait.SELECT)) {
      // Lanes that were off may point anywhere.
      edit.tag(proven ? Tag.PRESERVE : Tag.RELAX);
      uses.stream()
          .skip(op.facts().position(Setting.MASK))
          .forEach(use -> edit.add(new Change.DropUse(use)));
      return;
    }
    int arm = !op.has(Trait.SELECT) ? op.facts().position(Setting.OTHERWISE) : truth ? 1 : 2;
    edit.add(new Change.EraseOp(op))
        .tag(
            proven
                ? Tag.PRESERVE
                : subject.tagger().erasing(op).weakest(subject.tagger().changing(op.results())));
    for (Value result : op.results()) {
      if (arm >= 0 && arm < uses.size()) {
        edit.add(new Change.ReplaceUses(result, uses.get(arm).value()));
      } else if (!result.uses().isEmpty()) {
        edit.supply(subject.standIns().supply(result, StandInKind.ZERO));
      }
    }
  }
}

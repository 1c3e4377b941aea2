package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.StandInKind;
import java.util.List;
import java.util.Optional;

/**
 * Removes an op that computes something, and gives the users of its results a stand-in. Zero and
 * one come first. A fresh value or poison is proposed only if neither of those nor a new argument
 * is possible.
 */
final class SubstituteConstants extends NamedPass {
  SubstituteConstants() {
    super("substitute-constants", "Replace an op's results by zero, one, a fresh value or poison");
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    for (Op op : subject.editableOps()) {
      List<Value> used = op.results().stream().filter(result -> !result.uses().isEmpty()).toList();
      if (used.isEmpty()
          || !op.successors().isEmpty()
          || (op.uses().isEmpty() && op.regions().isEmpty() && op.symbolUses().isEmpty())) {
        continue;
      }
      int found = edits.size();
      for (StandInKind repair :
          List.of(StandInKind.ZERO, StandInKind.ONE, StandInKind.ANY, StandInKind.POISON)) {
        boolean lastResort = repair == StandInKind.ANY || repair == StandInKind.POISON;
        if (lastResort
            && (edits.size() > found
                || subject.standIns().supply(used.get(0), StandInKind.ARGUMENT) != null)) {
          break;
        }
        double risk = subject.holdsNeeded(op) ? Edit.DOUBTFUL : Edit.EVEN;
        Edit.Builder edit =
            Edit.of(op, op + " can be " + repair.phrase(), risk).variant(repair).erase(op, subject);
        edit.supply(subject.standIns().supply(used.get(0), repair));
        for (Value other : used.subList(1, used.size())) {
          edit.supply(
              Optional.ofNullable(subject.standIns().supply(other, repair))
                  .orElse(subject.standIns().best(other)));
        }
        edit.into(edits);
      }
    }
  }
}

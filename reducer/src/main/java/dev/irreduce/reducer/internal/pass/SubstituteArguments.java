package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.StandInKind;
import java.util.List;

/** An argument is the most neutral stand-in: nothing folds it, and every pipeline lowers it. */
final class SubstituteArguments extends NamedPass {
  SubstituteArguments() {
    super("substitute-arguments", "Replace an op's results by new function arguments");
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    boolean trusted = subject.knowledge().trusts(StandInKind.ARGUMENT);
    for (Op op : subject.editableOps()) {
      List<Value> used = op.results().stream().filter(result -> !result.uses().isEmpty()).toList();
      if (!used.isEmpty() && op.successors().isEmpty()) {
        Edit.Builder edit =
            Edit.of(
                    op,
                    op + " can be any value",
                    subject.holdsNeeded(op) || !trusted ? Edit.DOUBTFUL : Edit.LIKELY + 0.1)
                .erase(op, subject);
        used.forEach(
            result -> edit.supply(subject.standIns().supply(result, StandInKind.ARGUMENT)));
        edit.into(edits);
      }
    }
  }
}

package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.Observations;
import java.util.Comparator;
import java.util.List;

/**
 * Removes what the evaluation shows to have no part in the wrong output: the prints or stores that
 * were right, and the code that never ran.
 */
final class KeepWrongOutput extends NamedPass {
  KeepWrongOutput() {
    super(
        "keep-wrong-output", "Remove the prints or stores that are right, and code that never ran");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Observations seen = context.observations();
    seen.wrongOutputs().stream()
        .min(Comparator.comparingInt(Op::id))
        .ifPresent(wrong -> keepOnly(wrong, context, edits));
    for (Op op : context.editableOps()) {
      Op parent = op.parent();
      if (parent != null
          && seen.ran().contains(parent)
          && !seen.ran().contains(op)
          && !op.has(Trait.TERMINATOR)
          && !op.has(Trait.CONSTANT)
          && op.successors().isEmpty()) {
        Edit.of(op, op + " never runs", Edit.SAFE)
            .erase(op, context)
            .supplyUsed(op.results(), context)
            .into(edits);
      }
    }
  }

  private static void keepOnly(Op wrong, EditContext context, List<Edit> edits) {
    Edit.Builder edit =
        Edit.of("outputs", "only " + wrong + " needs to give output", Edit.LIKELY)
            .variant(Edit.nameOf(wrong));
    for (Op op : context.program().ops()) {
      if (!op.equals(wrong)
          && op.name().equals(wrong.name())
          && op.results().isEmpty()
          && callees(op).equals(callees(wrong))) {
        edit.add(new Change.EraseOp(op)).tag(context.tagger().erasing(op));
      }
    }
    edit.into(edits);
  }

  private static List<String> callees(Op op) {
    return op.symbolUses().stream().map(use -> op.tokens().text(use.token())).toList();
  }
}

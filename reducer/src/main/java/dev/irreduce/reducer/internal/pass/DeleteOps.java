package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

/** Deletes an op whose results are unused, or a terminator that custom syntax may leave out. */
final class DeleteOps extends NamedPass {
  DeleteOps() {
    super("delete-ops", "Delete an op whose results are unused");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    for (Op op : context.editableOps()) {
      boolean unused =
          op.results().stream()
              .flatMap(result -> result.uses().stream())
              .allMatch(use -> op.contains(use.op()));
      boolean symbol = op.symbol().isPresent() && op.results().isEmpty();
      Op parent = op.parent();
      boolean implied =
          op.has(Trait.IMPLICIT)
              && op.uses().isEmpty()
              && parent != null
              && !parent.isGeneric()
              && (parent.facts().setting(Setting.INDUCTION).isPresent()
                  || parent.has(Trait.CONDITIONAL)
                  || parent.has(Trait.MODULE)
                  || parent.has(Trait.GRAPH));
      if (implied) {
        Edit.of(op, op + " goes without saying", Edit.SAFE).add(new Change.EraseOp(op)).into(edits);
      } else if (unused
          && !symbol
          && !op.has(Trait.TERMINATOR)
          && (!op.seems(Trait.TERMINATOR) || (op.seems(Trait.IMPLICIT) && op.uses().isEmpty()))
          && op.successors().isEmpty()
          && DropSymbols.isUnreferenced(op, context.program())) {
        boolean doubtful = context.holdsNeeded(op) || op.equals(op.block().terminator());
        Edit.of(op, op + " is not needed", doubtful ? Edit.DOUBTFUL : Edit.LIKELY)
            .erase(op, context)
            .into(edits);
      }
    }
  }
}

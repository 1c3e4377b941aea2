package dev.irreduce.reducer.internal.pass;

import java.util.List;
import dev.irreduce.parser.Op;
import dev.irreduce.reducer.internal.repair.Subject;
import dev.irreduce.parser.internal.facts.Trait;
final class DeleteOps extends NamedPass {
  DeleteOps() { super("delete-ops", "Delete an op whose results are unused"); }

  @Override
  void propose(Subject subject, List<Edit> edits) {
    for (Op op : subject.editableOps()) {
      boolean unused = op.results().stream().flatMap(result -> result.uses().stream()).allMatch(use -> op.contains(use.op()));
      boolean symbol = op.symbol().isPresent() && op.results().isEmpty();
      if (unused && !symbol && !op.has(Trait.TERMINATOR) && op.successors().isEmpty() && DropSymbols.isUnreferenced(op, subject.program())) {
        boolean doubtful = subject.holdsNeeded(op) || op.equals(op.block().terminator());
        Edit.of(op, op + " is not needed", doubtful ? Edit.DOUBTFUL : Edit.LIKELY).erase(op, subject).into(edits);
      }
    }
  }
}

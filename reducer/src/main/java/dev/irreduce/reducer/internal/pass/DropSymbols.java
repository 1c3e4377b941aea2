package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

final class DropSymbols extends NamedPass {
  DropSymbols() {
    super("drop-symbols", "Remove functions, globals and modules that nothing refers to");
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    for (Op op : subject.editableOps()) {
      if (op.symbol().isPresent()
          && op.results().isEmpty()
          && isUnreferenced(op, subject.program())) {
        Edit.of(op, op + " is not needed", subject.holdsNeeded(op) ? Edit.DOUBTFUL : Edit.LIKELY)
            .erase(op, subject)
            .into(edits);
      }
    }
  }

  /** Whether nothing outside an op names it or a symbol inside it. */
  static boolean isUnreferenced(Op op, Program program) {
    return program.ops().subList(op.id(), op.lastNestedId() + 1).stream()
        .flatMap(inner -> inner.referrers().stream())
        .allMatch(use -> op.contains(use.op()));
  }
}

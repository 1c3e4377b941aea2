package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

/** Removes a function, global or module that nothing else refers to. */
final class DropSymbols extends NamedPass {
  DropSymbols() {
    super("drop-symbols", "Remove functions, globals and modules that nothing refers to");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    for (Op op : context.editableOps()) {
      if (op.symbol().isPresent()
          && op.results().isEmpty()
          && isUnreferenced(op, context.program())) {
        Edit.of(op, op + " is not needed", context.holdsNeeded(op) ? Edit.DOUBTFUL : Edit.LIKELY)
            .erase(op, context)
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

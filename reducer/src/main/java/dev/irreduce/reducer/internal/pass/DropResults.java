package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

/** Removes one result from a function, from its returns, and from its calls. */
final class DropResults extends NamedPass {
  DropResults() {
    super("drop-results", "Remove a function result or output port, from returns and calls too");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    for (FunctionSignature function : context.functions()) {
      Op op = function.op();
      List<Op> calls = function.calls().orElse(null);
      int count = function.resultSlots().size();
      if (calls == null
          || context.standIns().isFrozen(op)
          || (function.hasBody() && function.returns().isEmpty())
          || calls.stream().anyMatch(call -> call.results().size() != count)) {
        continue;
      }
      for (int i = 0; i < count; i++) {
        int index = i;
        String returned =
            function.returns().stream()
                .map(exit -> Edit.nameOf(exit.uses().get(index).value()))
                .findFirst()
                .orElse("");
        Edit.Builder edit =
            Edit.of(
                    Edit.nameOf(op) + returned + (count - i),
                    "result " + i + " of " + op + " is not needed",
                    Edit.EVEN)
                .tag(FunctionSignature.isPrivate(op) ? Tag.PRESERVE : Tag.RELAX)
                .drop(function.slotsOfResult(i));
        function.returns().forEach(exit -> edit.add(new Change.DropUse(exit.uses().get(index))));
        for (Op call : calls) {
          Value result = call.results().get(i);
          edit.add(new Change.DropValue(result)).supplyUsed(List.of(result), context);
        }
        edit.into(edits);
      }
    }
  }
}

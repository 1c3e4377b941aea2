package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

final class DropResults extends NamedPass {
  DropResults() {
    super("drop-results", "Remove a function result or output port, from returns and calls too");
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    for (FunctionSignature function : subject.functions()) {
      Op op = function.op();
      List<Op> calls = function.calls().orElse(null);
      int count = function.resultSlots().size();
      if (calls == null
          || subject.standIns().isFrozen(op)
          || (function.hasBody() && function.returns().isEmpty())
          || calls.stream()
              .anyMatch(call -> !call.results().isEmpty() && call.results().size() != count)) {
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
          Value result = call.results().isEmpty() ? null : call.results().get(i);
          edit.add(result == null ? null : new Change.DropValue(result))
              .supplyUsed(result == null ? List.of() : List.of(result), subject);
        }
        edit.into(edits);
      }
    }
  }
}

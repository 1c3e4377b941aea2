package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Slot;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

/** Removes an unused argument from a function, and the operand for it from every call. */
final class DropArguments extends NamedPass {
  DropArguments() {
    super(
        Passes.DROP_ARGUMENTS,
        "Remove an unused function argument or port, with what callers pass");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    for (FunctionSignature function : context.functions()) {
      dropOwnBuffers(function, edits);
      List<Slot> slots = function.argumentSlots();
      for (int i = 0; i < slots.size(); i++) {
        Value argument = function.argument(i);
        if (argument == null || argument.uses().isEmpty()) {
          String name = argument != null ? argument.name() : "#" + i + " of " + slots.size();
          Edit.Builder edit =
              Edit.of(
                      Edit.nameOf(function.op()) + name,
                      "argument " + name + " of " + function.op() + " is not needed",
                      function.op().referrers().isEmpty() ? Edit.SAFE : Edit.SAFE * 2)
                  .tag(function.hasBody() ? Tag.PRESERVE : Tag.RELAX);
          drop(function, i, context, edit);
          edit.into(edits);
        }
      }
    }
  }

  /**
   * In generic syntax, a body may have more arguments than callers pass, such as a kernel's shared
   * buffers. An attribute counts the first of them, and is lowered when one of those goes.
   */
  private static void dropOwnBuffers(FunctionSignature function, List<Edit> edits) {
    Op op = function.op();
    if (!op.isGeneric() || !function.hasBody()) {
      return;
    }
    Tokens tokens = op.tokens();
    List<Value> own =
        op.regions().get(0).entry().arguments().stream().skip(function.inputs().size()).toList();
    for (int i = 0; i < own.size(); i++) {
      Value buffer = own.get(i);
      if (!buffer.uses().isEmpty()) {
        continue;
      }
      Edit.Builder edit =
          Edit.of(op, "argument " + buffer + " of " + op + " is not needed", Edit.LIKELY)
              .variant(buffer.name())
              .tag(Tag.RELAX)
              .add(new Change.DropValue(buffer));
      for (DictionaryEntry entry : new Header(op).entries()) {
        int number = entry.valueRange().from();
        for (int count = i + 1; count <= own.size(); count++) {
          if (count == 1 && tokens.is(number, "1")) {
            edit.drop(List.of(entry.slot()));
          } else if (tokens.is(number, Integer.toString(count))) {
            edit.replaceToken(tokens, number, Integer.toString(count - 1));
          }
        }
      }
      edit.into(edits);
    }
  }

  /** Adds the removal of an argument to an edit, which must itself replace any uses of it. */
  static void drop(FunctionSignature function, int index, EditContext context, Edit.Builder edit) {
    List<Op> calls = function.calls().orElse(null);
    if (calls == null || context.standIns().isFrozen(function.op())) {
      edit.abandon();
      return;
    }
    // Whoever calls a public function from outside still passes the old arguments.
    edit.drop(function.slotsOfArguments(index))
        .tag(FunctionSignature.isPrivate(function.op()) ? Tag.PRESERVE : Tag.RELAX);
    for (Op call : calls) {
      if (call.has(Trait.PORTS)) {
        Value port = call.results().get(index);
        edit.add(new Change.DropValue(port)).supplyUsed(List.of(port), context);
      } else {
        edit.add(new Change.DropUse(function.passedBy(call, index)));
      }
    }
  }
}

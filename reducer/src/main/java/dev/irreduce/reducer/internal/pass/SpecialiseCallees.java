package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.StandIn;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.Visibility;
import java.util.List;

/**
 * Removes a function's only call, and moves the constants that it passes into the function. This
 * helps where inlining would leave the result unused, so that the compiler erases the failing code.
 */
final class SpecialiseCallees extends NamedPass {
  SpecialiseCallees() {
    super(
        "specialise-callees",
        "Delete a function's only call, and move the constants it passes inside");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    for (FunctionSignature callee : context.functions()) {
      Op call = InlineCalls.onlyCall(callee);
      if (call == null) {
        continue;
      }
      Edit.Builder edit =
          Edit.of(call, callee.op() + " fails without its caller", Edit.EVEN)
              .tag(Tag.RELAX)
              .add(new Change.EraseOp(call))
              .addAll(Visibility.publish(callee.op()))
              .supplyUsed(call.results(), context);
      for (int i = 0; i < callee.argumentSlots().size(); i++) {
        Value parameter = callee.argument(i);
        Op constant = callee.passedBy(call, i).value().producer();
        if (parameter != null && constant != null && constant.seems(Trait.CONSTANT)) {
          String definition =
              context.tokens().text(new Range(constant.nameToken(), constant.range().to()));
          edit.add(new Change.Substitute(parameter, StandIn.op(definition)))
              .drop(callee.slotsOfArguments(i));
        }
      }
      // What is left of the caller is seldom of use, and keeping it would not be simpler.
      FunctionSignature caller = FunctionSignature.around(call);
      if (caller != null && caller.op().referrers().isEmpty()) {
        edit.add(new Change.EraseOp(caller.op()));
      }
      edit.into(edits);
    }
  }
}

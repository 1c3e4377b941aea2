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

/** The converse of inlining, for when the caller would let the callee's result die. */
final class SpecialiseCallees extends NamedPass {
  SpecialiseCallees() {
    super(
        "specialise-callees",
        "Delete a function's only call, and move the constants it passes inside");
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    for (FunctionSignature callee : subject.functions()) {
      List<Op> calls = callee.calls().orElse(List.of());
      if (!callee.hasBody()
          || calls.size() != 1
          || calls.get(0).has(Trait.PORTS)
          || callee.op().contains(calls.get(0))) {
        continue;
      }
      Op call = calls.get(0);
      Edit.Builder edit =
          Edit.of(call, callee.op() + " fails without its caller", Edit.EVEN)
              .tag(Tag.RELAX)
              .add(new Change.EraseOp(call))
              .addAll(Visibility.publish(callee.op()))
              .supplyUsed(call.results(), subject);
      for (int i = 0; i < callee.argumentSlots().size(); i++) {
        Value parameter = callee.argument(i);
        Op constant = callee.passedBy(call, i).value().producer();
        if (parameter != null && constant != null && constant.has(Trait.CONSTANT)) {
          String definition =
              subject.tokens().text(new Range(constant.nameToken(), constant.range().to()));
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

package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.StandIn;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.Observations;
import dev.irreduce.reducer.internal.edit.StandInKind;
import dev.irreduce.reducer.internal.edit.StandIns;
import dev.irreduce.reducer.internal.eval.Numbers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces an op by the constants that it was seen to compute. The rest of the program then runs as
 * before, so the failure is lost only if the wrong value comes from that op or passes through it.
 */
final class ObservedConstants extends NamedPass {
  ObservedConstants() {
    super("observed-constants", "Replace an op's results by the numbers that the interpreter saw");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Observations seen = context.observations();
    for (Op op : context.program().ops()) {
      List<Value> used = op.results().stream().filter(result -> !result.uses().isEmpty()).toList();
      if (used.isEmpty() || op.has(Trait.CONSTANT) || !seen.ran().contains(op)) {
        continue;
      }
      Edit.Builder edit =
          Edit.of(op, op + " can be what it computes", risk(op, context)).erase(op, context);
      for (Value result : used) {
        Observations.Sample sample = seen.samples().get(result);
        // An op with no operands, such as a program id, may be fixed at one of its values.
        boolean fits =
            sample != null && (sample.steady() || (op.uses().isEmpty() && op.regions().isEmpty()));
        edit.supply(
            sample != null && fits ? constant(result, sample.number(), context.standIns()) : null);
      }
      edit.into(edits);
    }
  }

  /**
   * A call or a region goes first. One scalar op gains little, and half of them follow the fault.
   */
  private static double risk(Op op, EditContext context) {
    boolean isSmall =
        !op.has(Trait.CALL)
            && op.regions().isEmpty()
            && op.results().stream()
                .map(context.types()::of)
                .noneMatch(type -> type != null && type.parsed() instanceof Type.Shaped);
    return isSmall || context.holdsNeeded(op) ? Edit.DOUBTFUL : Edit.EVEN;
  }

  private static StandIns.@Nullable Supply constant(
      Value value, Numbers number, StandIns standIns) {
    boolean isFloat = number.type().isFloat();
    if (number.integer(0) == 0) {
      return standIns.supply(value, StandInKind.ZERO);
    }
    StandIns.Supply one = standIns.supply(value, StandInKind.ONE);
    if (number.type().width() == 1 || one == null) {
      return one;
    }
    if ((isFloat && !Double.isFinite(number.real(0)))
        || !(one.change() instanceof Change.Substitute made)
        || made.standIn().function() != null) {
      return null;
    }
    String text =
        isFloat
            ? Double.toString(number.real(0))
            : number.big(0, number.type().isUnsigned()).toString();
    return Constants.respell(made.standIn().definition(), text)
        .map(op -> new StandIns.Supply(new Change.Substitute(value, StandIn.op(op)), one.tag()))
        .orElse(null);
  }
}

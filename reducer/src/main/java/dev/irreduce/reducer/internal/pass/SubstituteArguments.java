package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.analysis.Carried;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.StandInKind;
import java.util.List;

/** Removes an op, and makes its results new function arguments, which the compiler cannot fold. */
final class SubstituteArguments extends NamedPass {
  SubstituteArguments() {
    super("substitute-arguments", "Replace an op's results by new function arguments");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    boolean trusted = context.knowledge().trusts(StandInKind.ARGUMENT);
    for (Op op : context.editableOps()) {
      List<Value> used = op.results().stream().filter(result -> !result.uses().isEmpty()).toList();
      if (!used.isEmpty() && op.successors().isEmpty()) {
        Edit.Builder edit =
            Edit.of(
                    op,
                    op + " can be any value",
                    context.holdsNeeded(op) || !trusted || isAStartingValue(op)
                        ? Edit.DOUBTFUL
                        : Edit.LIKELY + 0.1)
                .erase(op, context);
        used.forEach(
            result -> edit.supply(context.standIns().supply(result, StandInKind.ARGUMENT)));
        edit.into(edits);
      }
    }
  }

  /**
   * Whether an op is a constant that a loop starts from. Such a constant is tried late, as the
   * failure may need it once the loop is gone.
   */
  private static boolean isAStartingValue(Op op) {
    return op.seems(Trait.CONSTANT)
        && op.results().get(0).uses().stream()
            .anyMatch(
                use -> Carried.of(use.op()).stream().anyMatch(each -> use.equals(each.initial())));
  }
}

package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.Tagger;
import java.util.Comparator;
import java.util.List;

/**
 * Removes an op, and makes its users read one of its operands: uses of {@code %z = arith.addi %x,
 * %y} read {@code %x}. Computed values still reach the output, which a wrong result needs.
 */
final class ForwardOperands extends NamedPass {
  private static final int CHOICES = 3;

  ForwardOperands() {
    super("forward-operands", "Replace an op's result by one of its operands");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    for (Op op : context.editableOps()) {
      List<Value> used = op.results().stream().filter(result -> !result.uses().isEmpty()).toList();
      if (used.size() != 1 || !op.successors().isEmpty()) {
        continue;
      }
      Value result = used.get(0);
      List<Value> choices =
          op.uses().stream()
              .map(Use::value)
              .distinct()
              .filter(operand -> !op.equals(operand.owner()) && context.sameType(result, operand))
              .sorted(Comparator.comparingInt(ForwardOperands::rank))
              .limit(CHOICES)
              .toList();
      for (Value operand : choices) {
        double risk =
            context.knowledge().isNeeded(op) || rank(operand) > 1
                ? Edit.DOUBTFUL
                : Edit.LIKELY + 0.1 * rank(operand);
        Edit.of(op, op + " can pass " + operand + " through", risk)
            .variant(Edit.nameOf(operand))
            .add(new Change.EraseOp(op))
            .add(new Change.ReplaceUses(result, operand))
            .tag(context.tagger().replacing(op))
            .tag(Tagger.using(operand))
            .into(edits);
      }
    }
  }

  /** 0 for a computed value, which most often keeps the failure; then arguments; then constants. */
  private static int rank(Value value) {
    Op producer = value.producer();
    return producer == null ? 1 : producer.seems(Trait.CONSTANT) ? 2 : 0;
  }
}

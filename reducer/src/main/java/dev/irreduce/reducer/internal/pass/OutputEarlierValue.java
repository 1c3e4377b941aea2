package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.Observations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Makes a return, print or store give out a value from which its operand is computed. If that is
 * wrong already, the ops between the two are dead. The value halfway back comes first, so that
 * repeating the edit is a binary search.
 */
final class OutputEarlierValue extends NamedPass {
  OutputEarlierValue() {
    super("output-earlier-value", "Return, print or store an earlier value, and cut the rest");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Observations seen = context.observations();
    for (Op op : seen.isEmpty() ? List.<Op>of() : context.editableOps()) {
      // What a callee returns or stores is no output yet.
      FunctionSignature function = FunctionSignature.around(op);
      boolean inEntry = function != null && function.op().referrers().isEmpty();
      int stored = op.facts().position(Setting.STORED);
      boolean isOutput =
          seen.wrongOutputs().contains(op)
              || (inEntry
                  && (op.has(Trait.RETURN)
                      || (stored >= 0 && function != null && function.resultSlots().isEmpty())));
      for (Use use : op.uses()) {
        if (isOutput && (stored < 0 || use.index() == stored) && use.value().uses().size() == 1) {
          propose(use, context, edits);
        }
      }
    }
  }

  private static void propose(Use use, EditContext context, List<Edit> edits) {
    List<Value> earlier =
        ancestors(use.value()).stream()
            .filter(op -> !op.has(Trait.CONSTANT))
            .flatMap(op -> op.results().stream())
            .filter(
                value ->
                    !value.equals(use.value())
                        && context.sameType(value, use.value())
                        && context.scopes().isVisible(value, use.op()))
            .toList();
    // Halfway back, a quarter of the way, and so on. The last step is for forward-operands.
    for (int back = earlier.size() / 2 + 1; back > 1; back /= 2) {
      Value value = earlier.get(earlier.size() - back);
      Edit.of(use.op(), use.op() + " can give out " + value, Edit.EVEN)
          .variant(use.index() + Edit.nameOf(value))
          .tag(Tag.RELAX)
          .add(new Change.ReplaceUse(use, value))
          .into(edits);
    }
  }

  /** The ops whose results lead to a value, in the order of the text. */
  private static Set<Op> ancestors(Value value) {
    Set<Op> found = new TreeSet<>(Comparator.comparingInt(Op::id));
    List<Value> work = new ArrayList<>(List.of(value));
    while (!work.isEmpty()) {
      Op producer = work.remove(work.size() - 1).producer();
      if (producer != null && found.add(producer)) {
        producer.uses().forEach(use -> work.add(use.value()));
      }
    }
    return found;
  }
}

package dev.irreduce.reducer.internal.stage;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * Says when further ways to remove an op are not worth their calls.
 *
 * <p>An op that cannot become an argument may still become a constant, if the op that uses it needs
 * a constant: the divisor of a division by zero is such an op. That hope is vain if the result is
 * only returned or stored.
 */
final class FutileEdits {
  /** After this many failures in a row, a pass leaves alone the ops that seem to be needed. */
  private static final int LONG_STREAK = 16;

  /** By an op's origin, how many valid candidates without it have lost the failure. */
  private final IntIntHashMap losses = new IntIntHashMap();

  FutileEdits copy() {
    FutileEdits copy = new FutileEdits();
    copy.losses.putAll(losses);
    return copy;
  }

  void lostTheFailure(Edit edit) {
    edit.erased().ifPresent(op -> losses.addToValue(op.origin(), 1));
  }

  boolean hasLost(Edit edit) {
    return edit.erased().filter(op -> losses.containsKey(op.origin())).isPresent();
  }

  /** Whether to skip an edit of a pass whose latest {@code streak} edits have failed. */
  boolean contains(Edit edit, int streak, EditContext context) {
    Op op = edit.erased().orElse(null);
    if (op == null || edit.isSafe()) {
      return false;
    }
    int lost = losses.get(op.origin());
    if ((streak >= LONG_STREAK && context.knowledge().isNeeded(op))
        || (lost > 0 && !op.regions().isEmpty())) {
      return true;
    }
    // The first way may have failed for its stand-in, unless this is the op that the cut found.
    boolean isCulprit = context.knowledge().suspects().indexOf(op.origin()) == 0;
    return lost >= (isCulprit ? 1 : 2) && isOnlyOutput(op);
  }

  private static boolean isOnlyOutput(Op op) {
    return op.results().stream()
        .flatMap(result -> result.uses().stream())
        .allMatch(use -> use.op().seems(Trait.RETURN) || use.op().seems(Trait.STORE));
  }
}

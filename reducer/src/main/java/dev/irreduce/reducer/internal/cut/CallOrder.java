package dev.irreduce.reducer.internal.cut;

import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.SymbolUse;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/**
 * Orders ops roughly as they run: a function's body follows its first call. A prefix of this order
 * then holds the callers of everything in it, which a failure after inlining needs.
 */
final class CallOrder {
  private CallOrder() {}

  static List<Op> of(Program program) {
    List<Op> all = program.ops();
    List<Op> order = new ArrayList<>();
    BitSet seen = new BitSet();
    // The second round takes the functions that only call each other.
    for (boolean deferCallees : new boolean[] {true, false}) {
      Deque<int[]> ranges = new ArrayDeque<>(List.of(new int[] {0, all.size(), -1}));
      while (!ranges.isEmpty()) {
        int[] range = ranges.getFirst();
        if (range[0] >= range[1]) {
          ranges.removeFirst();
          continue;
        }
        Op op = all.get(range[0]++);
        boolean entered = op.id() == range[2];
        if (!entered && isCallee(op) && (deferCallees || seen.get(op.id()))) {
          range[0] = op.lastNestedId() + 1;
        } else if (!seen.get(op.id())) {
          seen.set(op.id());
          order.add(op);
          op.symbolUses().stream()
              .map(SymbolUse::target)
              .filter(target -> target != null && isCallee(target) && !seen.get(target.id()))
              .forEach(
                  callee ->
                      ranges.addFirst(
                          new int[] {callee.id(), callee.lastNestedId() + 1, callee.id()}));
        }
      }
    }
    return order;
  }

  private static boolean isCallee(Op op) {
    return !op.referrers().isEmpty()
        && FunctionSignature.of(op) != null
        && op.referrers().stream().noneMatch(use -> use.op().contains(op));
  }
}

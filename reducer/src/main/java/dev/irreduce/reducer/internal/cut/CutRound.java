package dev.irreduce.reducer.internal.cut;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.stage.SearchState;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.primitive.IntSet;

/**
 * One round of the cut: the ops that are known to be needed, and the others in the order to try.
 */
final class CutRound {
  /** In the order in which candidates take them up. */
  final List<Op> undecided;

  private final Program program;
  private final Closure.Base base;
  private final List<Op> needed;

  CutRound(SearchState state, boolean trustsGuesses, IntSet pinned, RepairStrategy strategy) {
    program = state.program();
    base = new Closure.Base(new EditContext(program, state.policy()), trustsGuesses);
    IntList suspects = state.policy().suspects();
    needed =
        program.ops().stream()
            .filter(op -> suspects.contains(op.origin()) || state.requirements().isKept(op))
            .toList();
    Closure core = new Closure(base, strategy, pinned, needed);
    Set<Op> editable = new HashSet<>(base.context.editableOps());
    List<Op> inOrder =
        CallOrder.of(program).stream()
            .filter(op -> editable.contains(op) && !core.contains(op) && isChoice(op))
            .toList();
    undecided = isFirst() ? inOrder : Distances.nearestFirst(program, needed, inOrder);
  }

  /** Whether no op is known to be needed yet. */
  boolean isFirst() {
    return needed.isEmpty();
  }

  /** The program around the needed ops and this many undecided ones. */
  Optional<Proposal> propose(int count, RepairStrategy strategy, IntSet pinned) {
    Closure closure =
        new Closure(
            base,
            strategy,
            pinned,
            Stream.concat(needed.stream(), undecided.stream().limit(count)).toList());
    return closure.proposal(
        "the failure lies within " + closure.size() + " of " + program.ops().size() + " ops");
  }

  /** Constants and terminators come with the ops that need them. */
  private static boolean isChoice(Op op) {
    boolean usedConstant =
        op.has(Trait.CONSTANT)
            && op.results().stream().anyMatch(result -> !result.uses().isEmpty());
    return !usedConstant
        && (op.successors().size() > 1
            || !op.equals(op.block().terminator())
            || !op.has(Trait.TERMINATOR));
  }
}

package dev.irreduce.reducer.internal.cut;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.search.SearchState;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/** The candidates of the cut's search for one more needed op, all made from one program. */
final class CutRound {
  /** In the order in which candidates take them up. */
  final List<Op> undecided;

  private final Program program;
  private final Closure.Base base;
  private final List<Op> needed;

  CutRound(SearchState position, boolean trustsGuesses, IntHashSet pinned, RepairStrategy style) {
    program = position.best();
    base = new Closure.Base(new EditContext(program, position.knowledge), trustsGuesses, pinned);
    IntList suspects = position.knowledge.suspects();
    needed =
        program.ops().stream()
            .filter(op -> suspects.contains(op.origin()) || position.requirements.isKept(op))
            .toList();
    Closure core = new Closure(base, style, needed);
    Set<Op> editable = new HashSet<>(base.subject.editableOps());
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
  Optional<Proposal> propose(int count, RepairStrategy style) {
    Closure closure =
        new Closure(
            base, style, Stream.concat(needed.stream(), undecided.stream().limit(count)).toList());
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

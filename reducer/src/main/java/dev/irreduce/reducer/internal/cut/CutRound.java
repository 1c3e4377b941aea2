package dev.irreduce.reducer.internal.cut;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.judge.Proposal;
import dev.irreduce.reducer.internal.stage.SearchState;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.jspecify.annotations.Nullable;

/**
 * One round of the cut: the ops that are known to be needed, and the others in the order to try.
 */
final class CutRound {
  /** In the order in which candidates take them up. */
  final List<Op> undecided;

  private final Program program;
  private final Closure.Base base;
  private final List<Op> needed;

  /** Only the first round has it. In the later ones, the order says what is likely. */
  private final @Nullable Suspicion suspicion;

  private CutRound(
      SearchState state, boolean trustsGuesses, IntSet pinned, RepairStrategy strategy) {
    program = state.program();
    base = new Closure.Base(new EditContext(program, state.policy()), trustsGuesses);
    IntList suspects = state.policy().suspects();
    needed =
        program.ops().stream()
            .filter(op -> suspects.contains(op.origin()) || state.requirements().isKept(op))
            .toList();
    Closure core = new Closure(base, strategy, pinned, needed);
    BitSet editable = new BitSet();
    base.context.editableOps().forEach(op -> editable.set(op.id()));
    List<Op> inOrder =
        CallOrder.of(program).stream()
            .filter(op -> editable.get(op.id()) && !core.contains(op) && isChoice(op))
            .toList();
    undecided = isFirst() ? inOrder : Distances.nearestFirst(program, needed, inOrder);
    suspicion = isFirst() ? new Suspicion(undecided, state.policy().failure()) : null;
  }

  /** Empty if the program is too odd to be cut. */
  static Optional<CutRound> of(
      SearchState state, boolean trustsGuesses, IntSet pinned, RepairStrategy strategy) {
    return state
        .warnings()
        .guard(Cut.NAME, () -> Optional.of(new CutRound(state, trustsGuesses, pinned, strategy)));
  }

  /** The length of prefix to try between one that is too short and one that is long enough. */
  int middle(int tooFew, int enough) {
    return suspicion == null ? (tooFew + enough) / 2 : suspicion.middle(tooFew, enough);
  }

  /** Whether no op is known to be needed yet. */
  boolean isFirst() {
    return needed.isEmpty();
  }

  /** The program around the needed ops and a range of the undecided ones, if one can be made. */
  @Nullable Proposal propose(
      int from, int to, RepairStrategy strategy, IntSet pinned, SearchState state) {
    List<Op> seeds = Stream.concat(needed.stream(), undecided.subList(from, to).stream()).toList();
    return state
        .warnings()
        .guard(
            Cut.NAME,
            () -> {
              Closure closure = new Closure(base, strategy, pinned, seeds);
              return closure.proposal(
                  "the failure lies within "
                      + closure.size()
                      + " of "
                      + program.ops().size()
                      + " ops");
            })
        .orElse(null);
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

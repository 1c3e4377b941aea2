package dev.irreduce.reducer.internal.edit;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Resources;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Alias;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Slot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Removes what an edit has just made unused. What was unused before stays, and so does what is
 * known to be needed, because the failure may lie in dead code.
 */
public final class Sweep {
  private final Program before;
  private final Program after;
  private final EditPolicy policy;
  private final BitSet deadTokens = new BitSet();
  private final List<Change> changes = new ArrayList<>();
  private Tag tag = Tag.PRESERVE;

  /** The swept program and the tag of the sweeping. */
  public record Result(Program program, Tag tag) {}

  private Sweep(Program before, Program after, EditPolicy policy) {
    this.before = before;
    this.after = after;
    this.policy = policy;
  }

  /** Sweeps ops, symbols, function arguments, aliases and blobs. */
  public static Result all(Program before, Program after, EditPolicy policy) {
    Sweep sweep = new Sweep(before, after, policy);
    sweep.sweepOps();
    sweep.sweepArguments();
    return sweep.finish();
  }

  /** Sweeps function arguments, aliases and blobs. */
  public static Result signatures(Program before, Program after, EditPolicy policy) {
    Sweep sweep = new Sweep(before, after, policy);
    sweep.sweepArguments();
    return sweep.finish();
  }

  /** Sweeps aliases and blobs. */
  public static Program definitions(Program before, Program after, EditPolicy policy) {
    return new Sweep(before, after, policy).finish().program();
  }

  private Result finish() {
    sweepAliases();
    sweepBlobs();
    return new Result(
        changes.isEmpty() ? after : Rewriter.apply(after, changes).orElse(after), tag);
  }

  private void sweepOps() {
    IntHashSet wasUsed = new IntHashSet();
    before.ops().stream()
        .filter(
            op ->
                !op.referrers().isEmpty()
                    || op.results().stream().anyMatch(result -> !result.uses().isEmpty()))
        .forEach(op -> wasUsed.add(op.origin()));
    for (int swept = -1; swept != changes.size(); ) {
      swept = changes.size();
      for (int id = after.ops().size() - 1; id >= 0; id--) {
        Op op = after.ops().get(id);
        if (wasUsed.contains(op.origin())
            && !deadTokens.get(op.nameToken())
            && isUnused(op)
            && isRemovable(op)) {
          deadTokens.set(op.range().from(), op.range().to());
          changes.add(new Change.EraseOp(op));
          tag = op.results().isEmpty() || Tagger.isHarmless(op) ? tag : Tag.REPLACE;
        }
      }
    }
  }

  private void sweepArguments() {
    if (!policy.allows(Tag.RELAX) || !policy.dropsArguments()) {
      return;
    }
    Set<String> wasUsed =
        before.values().stream()
            .filter(value -> value.producer() == null && !value.uses().isEmpty())
            .map(Edit::nameOf)
            .collect(Collectors.toSet());
    for (Op op : after.ops()) {
      FunctionSignature function =
          op.referrers().isEmpty() && !deadTokens.get(op.nameToken())
              ? FunctionSignature.of(op)
              : null;
      if (function == null || !function.canGrow() || policy.isFrozen(op, after.facts())) {
        continue;
      }
      List<@Nullable Value> arguments = function.arguments();
      int[] unused =
          IntStream.range(0, arguments.size())
              .filter(
                  index -> {
                    Value argument = arguments.get(index);
                    return argument != null
                        && argument.uses().stream().allMatch(use -> deadTokens.get(use.token()))
                        && wasUsed.contains(Edit.nameOf(argument));
                  })
              .toArray();
      for (Slot slot : function.slotsOfArguments(unused)) {
        changes.add(new Change.DropItem(slot));
        deadTokens.set(slot.range().from(), slot.range().to());
        tag = Tag.RELAX;
      }
    }
  }

  private boolean isUnused(Op op) {
    return op.results().stream()
            .flatMap(result -> result.uses().stream())
            .allMatch(use -> deadTokens.get(use.token()))
        && op.referrers().stream().allMatch(use -> deadTokens.get(use.token()));
  }

  private boolean isRemovable(Op op) {
    List<Op> all = after.ops().subList(op.id(), op.lastNestedId() + 1);
    Op parent = op.parent();
    if (all.stream().anyMatch(policy::isNeeded)
        || (parent != null && parent.has(Trait.WHOLE))
        || !op.successors().isEmpty()) {
      return false;
    }
    if (op.results().isEmpty()) {
      return FunctionSignature.isPrivate(op);
    }
    boolean mayBePure =
        !op.facts().isListed() && op.regions().isEmpty() && policy.allows(Tag.RELAX);
    return mayBePure || all.stream().allMatch(Tagger::isHarmless);
  }

  private void sweepAliases() {
    Set<String> wasUsed =
        before.aliases().stream()
            .filter(alias -> alias.uses().notEmpty())
            .map(Alias::name)
            .collect(Collectors.toSet());
    List<Alias> aliases = after.aliases();
    for (int swept = -1; swept != changes.size(); ) {
      swept = changes.size();
      for (int i = aliases.size() - 1; i >= 0; i--) {
        Alias alias = aliases.get(i);
        if (wasUsed.contains(alias.name())
            && !deadTokens.get(alias.range().from())
            && alias.uses().allSatisfy(deadTokens::get)) {
          deadTokens.set(alias.range().from(), alias.range().to());
          changes.add(Extents.erase(after.tokens(), alias.range()));
        }
      }
    }
  }

  private void sweepBlobs() {
    List<Slot> blobs = Resources.blobs(after);
    if (blobs.isEmpty()) {
      return;
    }
    Set<String> lost = new HashSet<>(Resources.mentioned(before, token -> true));
    lost.removeAll(Resources.mentioned(after, token -> !deadTokens.get(token)));
    blobs.stream()
        .filter(blob -> lost.contains(after.tokens().unquoted(blob.range().from())))
        .map(Change.DropItem::new)
        .forEach(changes::add);
  }
}

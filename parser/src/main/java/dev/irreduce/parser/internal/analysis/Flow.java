package dev.irreduce.parser.internal.analysis;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the operands that a value depends on, through ops, regions, branches and calls. */
public final class Flow {
  /** The ops whose common operands {@link #newlyFeeding} has given for an argument, by id. */
  private final BitSet givenForArguments = new BitSet();

  private final BitSet givenForResults = new BitSet();

  /** The operands that determine a value within its function. */
  public static List<Use> feeding(Value value) {
    return feeding(value, true);
  }

  /**
   * The same for a walk that needs to see each operand only once. Operands that feed all of an op's
   * results, or all of its arguments, are given only for the first of those values that is asked
   * about. So a call with 10,000 operands and results takes 10,000 steps, and not 10,000 for each.
   */
  public List<Use> newlyFeeding(Value value) {
    Op owner = value.owner();
    if (owner == null || isBranchedTo(value)) {
      return feeding(value);
    }
    BitSet given = value.producer() == null ? givenForArguments : givenForResults;
    boolean first = !given.get(owner.id());
    given.set(owner.id());
    return feeding(value, first);
  }

  private static List<Use> feeding(Value value, boolean withCommon) {
    Op owner = value.owner();
    if (owner == null) {
      return List.of();
    }
    if (isBranchedTo(value)) {
      return requireNonNull(value.block()).predecessors().stream()
          .map(Edges::operands)
          .filter(Objects::nonNull)
          .map(passed -> passed.get(value.index()))
          .toList();
    }
    if (owner.regions().isEmpty()) {
      return withCommon ? owner.uses() : List.of();
    }
    boolean isResult = value.producer() != null;
    List<Use> feeding = new ArrayList<>();
    if (withCommon) {
      feeding.addAll(owner.readOnce("common operands", isResult, () -> common(owner, isResult)));
    }
    Optional.ofNullable(Carried.into(value)).ifPresent(carried -> feeding.addAll(carried.inputs()));
    return feeding;
  }

  private static boolean isBranchedTo(Value value) {
    Block block = value.block();
    return value.producer() == null && block != null && block.index() > 0;
  }

  /** The operands that feed every result of an op with regions, or every argument. */
  private static List<Use> common(Op owner, boolean ofResults) {
    List<Carried> carried = Carried.of(owner);
    Set<Use> common = new LinkedHashSet<>(owner.uses());
    carried.forEach(each -> common.remove(each.initial()));
    if (carried.isEmpty() && ofResults) {
      owner
          .regions()
          .forEach(region -> Carried.exits(region).forEach(exit -> common.addAll(exit.uses())));
    }
    return List.copyOf(common);
  }

  /** The operands that determine a value from another function: those of its calls or returns. */
  public static List<Use> feedingAcrossCalls(Value value) {
    Op owner = value.owner();
    FunctionSignature own = owner == null ? null : FunctionSignature.of(owner);
    if (own != null
        && value.index() < own.argumentSlots().size()
        && value.equals(own.argument(value.index()))) {
      return own.calls().orElse(List.of()).stream()
          .filter(call -> !call.has(Trait.PORTS))
          .map(call -> own.passedBy(call, value.index()))
          .toList();
    }
    FunctionSignature callee = value.producer() == null ? null : callee(value.producer());
    return callee == null || value.index() >= callee.resultSlots().size()
        ? List.of()
        : callee.returns().stream().map(exit -> exit.uses().get(value.index())).toList();
  }

  /** The function in this file that an op calls, or null. */
  public static @Nullable FunctionSignature callee(Op call) {
    Op target =
        call.symbolUses().isEmpty()
            ? null
            : call.symbolUses().get(call.symbolUses().size() - 1).target();
    return target == null ? null : FunctionSignature.of(target);
  }
}

package dev.irreduce.parser.internal.analysis;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the operands that a value depends on, through ops, regions, branches and calls. */
public final class Flow {
  private final Map<Op, List<Carried>> carried = new HashMap<>();

  /** The operands that determine a value within its function. */
  public List<Use> feeding(Value value) {
    Op owner = value.owner();
    Block block = value.block();
    if (owner == null) {
      return List.of();
    }
    if (value.producer() == null && block != null && block.index() > 0) {
      return block.predecessors().stream()
          .map(Edges::operands)
          .filter(Objects::nonNull)
          .map(passed -> passed.get(value.index()))
          .toList();
    }
    if (owner.regions().isEmpty()) {
      return owner.uses();
    }
    List<Carried> columns = carried.computeIfAbsent(owner, Carried::of);
    List<Use> feeding = new ArrayList<>(owner.uses());
    columns.forEach(column -> feeding.remove(column.initial()));
    columns.stream()
        .filter(column -> column.outputs().contains(value))
        .forEach(column -> feeding.addAll(column.inputs()));
    if (columns.isEmpty() && value.producer() != null) {
      owner
          .regions()
          .forEach(region -> Carried.exits(region).forEach(exit -> feeding.addAll(exit.uses())));
    }
    return feeding;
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

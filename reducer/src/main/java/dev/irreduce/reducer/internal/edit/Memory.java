package dev.irreduce.reducer.internal.edit;

import dev.irreduce.parser.internal.analysis.Flow;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.SymbolUse;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Divides memory into areas that do not overlap. Two pointers are in one area if one is computed
 * from the other or stored through it. A pointer to a global is in that global's area. The
 * arguments of a function that nothing calls are taken not to overlap.
 */
final class Memory {
  private final Operands operands;

  /** Leads from a pointer or a global towards the one that stands for its area. */
  private final Map<Object, Object> parents = new HashMap<>();

  private final Map<Object, List<Op>> allocations = new HashMap<>();
  private final Map<Object, List<Op>> users = new HashMap<>();

  Memory(Program program, Operands operands) {

    this.operands = operands;
    Map<Op, List<Value>> joinedOperands = new HashMap<>();
    for (Value pointer : program.values().stream().filter(operands::isPointer).toList()) {
      Op producer = pointer.producer();
      // The results of an op without regions have the same sources, so one source can stand for
      // all.
      List<Value> sources =
          producer != null && producer.regions().isEmpty()
              ? joinedOperands.computeIfAbsent(producer, this::joinOperands)
              : pointersIn(Flow.feeding(pointer));
      sources.forEach(source -> join(pointer, source));
      pointersIn(Flow.feedingAcrossCalls(pointer)).forEach(source -> join(pointer, source));
      Stream.ofNullable(producer)
          .flatMap(Memory::globalsOf)
          .forEach(global -> join(pointer, global));
    }
    for (Op op : program.ops()) {
      int stored = op.facts().position(Setting.STORED);
      if (stored >= 0
          && stored < op.uses().size()
          && operands.isPointer(op.uses().get(stored).value())) {
        areasOf(op).forEach(area -> join(op.uses().get(stored).value(), area));
      }
    }
    for (Op op : program.ops()) {
      if (op.has(Trait.ALLOCATES)) {
        op.results()
            .forEach(
                made ->
                    allocations.computeIfAbsent(areaOf(made), key -> new ArrayList<>()).add(op));
      }
      areasOf(op).forEach(area -> users.computeIfAbsent(area, key -> new ArrayList<>()).add(op));
    }
  }

  private List<Value> pointersIn(List<Use> uses) {
    return uses.stream().map(Use::value).filter(operands::isPointer).toList();
  }

  /**
   * Puts an op's pointer operands into one area, and returns the first of them, if there is one.
   */
  private List<Value> joinOperands(Op op) {
    List<Value> pointers = pointersIn(op.uses());
    pointers.forEach(pointer -> join(pointer, pointers.get(0)));
    return pointers.stream().limit(1).toList();
  }

  static boolean isGlobal(Op op) {
    return op.symbol().isPresent() && !op.has(Trait.FUNCTION) && !op.has(Trait.MODULE);
  }

  /** The areas that an op itself may read or write. */
  List<Object> areasOf(Op op) {
    if (op.has(Trait.PURE) || Operands.isFollowed(op)) {
      return List.of();
    }
    return Stream.concat(
            op.uses().stream().map(Use::value).filter(operands::isPointer), globalsOf(op))
        .map(this::areaOf)
        .distinct()
        .toList();
  }

  List<Op> allocationsOf(Object area) {
    return allocations.getOrDefault(area, List.of());
  }

  /** The ops that may write an area. An allocation may take its first contents as an operand. */
  List<Op> writersOf(Object area) {
    return Stream.concat(
            allocationsOf(area).stream(),
            usersOf(area).stream().filter(op -> !Tagger.isHarmless(op)))
        .toList();
  }

  /** The ops that may read or write an area. */
  List<Op> usersOf(Object area) {
    return users.getOrDefault(area, List.of());
  }

  Object areaOf(Object pointerOrGlobal) {
    Object root = pointerOrGlobal;
    while (parents.containsKey(root)) {
      root = parents.get(root);
    }
    for (Object at = pointerOrGlobal; at != null && !at.equals(root); ) {
      at = parents.put(at, root);
    }
    return root;
  }

  private void join(Object one, Object other) {
    if (!areaOf(one).equals(areaOf(other))) {
      parents.put(areaOf(one), areaOf(other));
    }
  }

  private static Stream<Op> globalsOf(Op op) {
    return op.symbolUses().stream()
        .map(SymbolUse::target)
        .filter(Objects::nonNull)
        .filter(Memory::isGlobal);
  }
}

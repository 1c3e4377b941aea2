package dev.irreduce.reducer.internal.edit;

import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognises a program that is defined for all inputs, as most StableHLO is, from facts alone. */
public final class Totality {
  private Totality() {}

  /**
   * Whether a program has this entry function, and only computes tensors with ops that are always
   * defined. A test cannot link against such a function, and so must read its signature to call it.
   */
  public static boolean holdsFor(Program program, String entry) {
    Types types = new Types(program);
    Operands operands = new Operands(program, types);
    return program.ops().stream().anyMatch(op -> op.symbol().equals(Optional.of(entry)))
        && program.ops().stream()
            .allMatch(op -> isStructure(op) || (!op.has(Trait.POISON) && isDefined(op, operands)))
        && program.values().stream().map(types::of).allMatch(Totality::isTensor);
  }

  /** The ops in an op's regions are looked at on their own. */
  private static boolean isDefined(Op op, Operands operands) {
    return op.regions().isEmpty()
        ? operands.isAlwaysDefined(op)
        : op.has(Trait.PURE) && op.has(Trait.TOTAL);
  }

  private static boolean isStructure(Op op) {
    return Operands.isFollowed(op)
        || (op.successors().isEmpty()
            && Stream.of(Trait.MODULE, Trait.FUNCTION, Trait.TERMINATOR).anyMatch(op::has));
  }

  /** A value of unknown type can only have come from tensors, by the ops that are allowed. */
  private static boolean isTensor(@Nullable ValueType type) {
    return type == null
        || (type.parsed() instanceof Type.Shaped shaped
            && shaped.container() == Type.Container.TENSOR);
  }
}

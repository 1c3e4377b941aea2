package dev.irreduce.reducer;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Change;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Op;
import dev.irreduce.parser.Value;
import java.util.Optional;

/**
 * What the library knows about the program that a {@link Pass} is given. An op or value of another
 * program causes an {@link IllegalArgumentException}. Only this library implements the interface.
 *
 * @since 0.2.0
 */
public interface PassContext {
  /** A change that makes the uses of a value read a new one, and the tag of that change. */
  record StandIn(Change change, Tag tag) {}

  /** The facts that the program was read with. */
  Facts facts();

  /**
   * What can replace a value whose producer is removed: a new function argument, or else a constant
   * or the like. Empty if the type is unknown, or the oracle could not judge any stand-in for it.
   */
  Optional<StandIn> standIn(Value value);

  /** The tag for removing an op with its regions. What replaces its results is not counted. */
  Tag tagOfErasing(Op op);

  /**
   * The tag for replacing a value by another: {@link Tag#RELAX} if it may be an address or a
   * divisor.
   */
  Tag tagOfChanging(Value value);

  /** Whether an op may use a value, which must be in scope and defined on every path to it. */
  boolean isVisible(Value value, Op op);

  /** Whether the search has seen that the failure needs this op, or one inside it. */
  boolean isNeeded(Op op);
}

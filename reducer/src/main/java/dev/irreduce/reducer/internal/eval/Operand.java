package dev.irreduce.reducer.internal.eval;

import org.jspecify.annotations.Nullable;

/**
 * Where an op finds one of its operands.
 *
 * @param slot its place in a {@link CallFrame}
 * @param constant the number itself, if the op's text gives one in place of a value
 */
public record Operand(int slot, @Nullable Numbers constant) {
  public static Operand of(long index) {
    return new Operand(-1, Numbers.index(index));
  }
}

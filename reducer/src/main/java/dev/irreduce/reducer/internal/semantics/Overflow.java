package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import java.math.BigInteger;
import java.util.function.Function;

/**
 * The {@code nsw} and {@code nuw} flags of an op. Each is the poison that breaking it gives, or 0
 * if the op does not have it.
 */
record Overflow(double nsw, double nuw) {
  static Overflow of(OpReader op) {
    return new Overflow(
        op.mentions("nsw") ? op.poison("overflows, although it is marked nsw") : 0,
        op.mentions("nuw") ? op.poison("overflows, although it is marked nuw") : 0);
  }

  boolean any() {
    return nsw < 0 || nuw < 0;
  }

  /**
   * Makes an element poison if cutting it to its width has changed it.
   *
   * @param uncut the result before the cut, given whether the operands are read as unsigned
   */
  void check(Numbers result, int at, Function<Boolean, BigInteger> uncut) {
    if (nsw < 0 && !uncut.apply(false).equals(result.big(at, false))) {
      result.setBound(at, nsw);
    } else if (nuw < 0 && !uncut.apply(true).equals(result.big(at, true))) {
      result.setBound(at, nuw);
    }
  }
}

package dev.irreduce.reducer.internal.eval;

import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/**
 * The rules for error bounds. A float's bound estimates how far rounding, fused multiply-add and
 * another order of summation can move it. It is not a worst case, as that grows to the size of the
 * value after a few matrix products. A value is wrong only beyond {@link #MARGIN} times its bound.
 */
public final class Bounds {
  /** The bound of a value that rounding leaves undetermined. */
  public static final double OPEN = Double.POSITIVE_INFINITY;

  public static final double MARGIN = 8;

  private Bounds() {}

  /** The bound of an integer that is computed from values with these bounds. Poison wins. */
  public static double worse(double first, double second) {
    if (first < 0 || second < 0) {
      return first < 0 ? first : second;
    }
    return first == 0 && second == 0 ? 0 : OPEN;
  }

  /** Whether two values with these bounds could compare either way. */
  public static boolean overlap(double a, double boundA, double b, double boundB) {
    double slack = MARGIN * (boundA + boundB);
    return slack == OPEN || (slack > 0 && Math.abs(a - b) <= slack);
  }

  /** The error of an op that may be off by this many unit roundoffs. */
  public static double rounding(FloatFormat format, double result, double roundoffs) {
    return Math.abs(result) > format.largest() || Double.isNaN(result)
        ? OPEN
        : roundoffs * format.roundoff() * Math.abs(result) + format.smallest();
  }

  /** How far a function's result moves when its argument moves by the bound. */
  public static double spread(DoubleUnaryOperator function, double x, double bound) {
    if (bound == 0 || bound == OPEN) {
      return bound;
    }
    double middle = function.applyAsDouble(x);
    return Math.max(
        distance(middle, function.applyAsDouble(x - bound)),
        distance(middle, function.applyAsDouble(x + bound)));
  }

  /**
   * The same for a function with jumps, such as rounding. It is mostly 0. If a jump lies within the
   * margin, it is large enough for a result beyond the jump to count as right.
   */
  public static double jump(DoubleUnaryOperator function, double x, double bound) {
    return Math.max(spread(function, x, bound), spread(function, x, MARGIN * bound) / MARGIN);
  }

  /** The spread of a function of two arguments. */
  public static double spread(
      DoubleBinaryOperator function, double a, double boundA, double b, double boundB) {
    return spread(x -> function.applyAsDouble(x, b), a, boundA)
        + spread(y -> function.applyAsDouble(a, y), b, boundB);
  }

  /** How far apart two values are. Equal infinities, and two NaNs, are no distance apart. */
  public static double distance(double a, double b) {
    if (a == b || (Double.isNaN(a) && Double.isNaN(b))) {
      return 0;
    }
    return Double.isNaN(a - b) ? OPEN : Math.abs(a - b);
  }
}

package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.reducer.internal.eval.Bounds;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.FloatFormat;
import dev.irreduce.reducer.internal.eval.Kernel;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;

/** The float functions of the {@code math} dialect. */
public final class MathOps {
  /** How many unit roundoffs a library's or a GPU's function may be off by. */
  private static final double ROUNDOFFS = 10;

  private MathOps() {}

  static void addTo(OpTable table) {
    // Fast versions scale the argument first, and the result magnifies that rounding.
    Map.<String, DoubleUnaryOperator>of(
            "exp",
            Math::exp,
            "exp2",
            x -> Math.pow(2, x),
            "expm1",
            Math::expm1,
            "sinh",
            Math::sinh,
            "cosh",
            Math::cosh,
            "tan",
            Math::tan,
            "erfc",
            MathOps::erfc)
        .forEach((name, function) -> define(table, name, approximate(function, 2, 0)));
    // Near a zero of these, fast versions have an absolute error, not a relative one.
    Map.<String, DoubleUnaryOperator>of(
            "log",
            Math::log,
            "log2",
            MathOps::log2,
            "log10",
            Math::log10,
            "log1p",
            Math::log1p,
            "tanh",
            Math::tanh,
            "asinh",
            MathOps::asinh,
            "acosh",
            x -> Math.log(x + Math.sqrt(x - 1) * Math.sqrt(x + 1)),
            "atanh",
            x -> (Math.log1p(x) - Math.log1p(-x)) / 2)
        .forEach((name, function) -> define(table, name, approximate(function, 0, 4)));
    define(table, "sin", approximate(Math::sin, 2, 4));
    define(table, "cos", approximate(Math::cos, 2, 4));
    Map.<String, DoubleUnaryOperator>of(
            "sqrt",
            Math::sqrt,
            "rsqrt",
            x -> 1 / Math.sqrt(x),
            "cbrt",
            Math::cbrt,
            "asin",
            Math::asin,
            "acos",
            Math::acos,
            "atan",
            Math::atan,
            "erf",
            MathOps::erf)
        .forEach((name, function) -> define(table, name, approximate(function, 0, 0)));
    Map.<String, DoubleUnaryOperator>of(
            "floor",
            Math::floor,
            "ceil",
            Math::ceil,
            "roundeven",
            Math::rint,
            "round",
            MathOps::roundAway,
            "trunc",
            MathOps::truncate)
        .forEach((name, function) -> define(table, name, stepped(function)));
    Map.<String, DoublePredicate>of(
            "isnan", Double::isNaN, "isinf", Double::isInfinite, "isfinite", Double::isFinite)
        .forEach((name, test) -> define(table, name, classify(test)));

    define(table, "absf", FloatOps.exact(Math::abs));
    define(
        table,
        "copysign",
        FloatOps.binary(
            Math::copySign,
            (format, result, a, ea, b, eb) ->
                Bounds.overlap(b, eb, 0, 0) ? ea + 2 * Math.abs(a) : ea));
    // At the origin, C gives an angle but MLIR's folder gives NaN.
    define(
        table,
        "atan2",
        FloatOps.binary(
            Math::atan2,
            (format, angle, a, ea, b, eb) ->
                (a == 0 && b == 0) || (b <= 0 && Bounds.overlap(a, ea, 0, 0))
                    ? Bounds.OPEN
                    : Bounds.spread(Math::atan2, a, ea, b, eb)
                        + Bounds.rounding(format, angle, ROUNDOFFS)));
    // C defines 1 to any power, and -1 to an infinite one, as 1. Java gives NaN.
    Kernel power =
        approximate((a, b) -> a == 1 || (a == -1 && Double.isInfinite(b)) ? 1 : Math.pow(a, b));
    define(table, "powf", power);
    FloatOps.define(
        table,
        "math.fpowi",
        op -> {
          Kernel toFloat = CastOps.convert(op, ElementType.F64, false);
          return in -> power.apply(in[0], toFloat.apply(in[1]));
        });
    FloatOps.define(
        table,
        "math.clampf",
        op -> {
          Kernel min = op.kernel("arith.minimumf");
          Kernel max = op.kernel("arith.maximumf");
          return in -> max.apply(min.apply(in[0], in[2]), in[1]);
        });
    FloatOps.define(table, "math.fma", MathOps::fused);
  }

  private static void define(OpTable table, String name, Kernel kernel) {
    FloatOps.define(table, "math." + name, op -> kernel);
  }

  /**
   * A function that real code only approximates.
   *
   * @param argumentRoundoffs the relative error that it may add to its argument
   * @param absoluteRoundoffs the absolute error that it may add to its result
   */
  public static Kernel approximate(
      DoubleUnaryOperator function, double argumentRoundoffs, double absoluteRoundoffs) {
    return in -> {
      FloatFormat format = in[0].type().floats();
      return Kernel.map(
          in[0].type(),
          in,
          (result, at) -> {
            double x = in[0].real(at);
            double bound = in[0].bound(at);
            double value = function.applyAsDouble(x);
            if (Double.isInfinite(x)
                || Double.isNaN(value)
                || (x == 0 && Double.isInfinite(value))) {
              double own =
                  value == 0 || !Double.isFinite(value)
                      ? 0
                      : Bounds.rounding(format, value, ROUNDOFFS);
              result.setReal(at, value, Bounds.jump(function, x, bound) + own);
            } else {
              double moved = bound + argumentRoundoffs * format.roundoff() * Math.abs(x);
              double own =
                  Bounds.rounding(format, value, ROUNDOFFS) + absoluteRoundoffs * format.roundoff();
              result.setReal(at, value, Bounds.spread(function, x, moved) + own);
            }
          });
    };
  }

  /**
   * The same for two arguments. A power is often computed as exp(b log a), which magnifies errors.
   */
  public static Kernel approximate(DoubleBinaryOperator function) {
    return FloatOps.binary(
        function,
        (format, value, a, ea, b, eb) -> {
          double magnified = value == 0 ? 0 : 2 * Math.abs(Math.log(Math.abs(value)));
          return Bounds.spread(function, a, ea, b, eb)
              + Bounds.rounding(format, value, ROUNDOFFS + magnified + Math.abs(b));
        });
  }

  private static Kernel stepped(DoubleUnaryOperator function) {
    return in ->
        Kernel.map(
            in[0].type(),
            in,
            (result, at) ->
                result.setReal(
                    at,
                    function.applyAsDouble(in[0].real(at)),
                    Bounds.jump(function, in[0].real(at), in[0].bound(at))));
  }

  private static Kernel classify(DoublePredicate test) {
    return in ->
        Kernel.map(
            ElementType.BOOL,
            in,
            (result, at) -> {
              result.setInteger(at, test.test(in[0].real(at)) ? 1 : 0);
              result.setBound(at, in[0].bound(at) == Bounds.OPEN ? Bounds.OPEN : 0);
            });
  }

  /** A multiply-add with one rounding. Its bound is that of two, since a compiler may split it. */
  static Kernel fused(OpReader op) {
    Kernel multiply = op.kernel("arith.mulf");
    Kernel add = op.kernel("arith.addf");
    return in -> {
      Numbers split = add.apply(multiply.apply(in[0], in[1]), in[2]);
      return Kernel.map(
          in[0].type(),
          in,
          (result, at) -> {
            double a = in[0].real(at);
            double b = in[1].real(at);
            double c = in[2].real(at);
            boolean single = result.type().equals(ElementType.F32);
            result.setReal(
                at,
                single ? Math.fma((float) a, (float) b, (float) c) : Math.fma(a, b, c),
                split.bound(at));
          });
    };
  }

  public static double truncate(double x) {
    return x < 0 ? Math.ceil(x) : Math.floor(x);
  }

  static double roundAway(double x) {
    return Math.abs(x - truncate(x)) == 0.5 ? x + Math.copySign(0.5, x) : Math.rint(x);
  }

  /** Exact for powers of two. */
  private static double log2(double x) {
    int exponent = Math.getExponent(x);
    return x == Math.scalb(1.0, exponent) && Double.isFinite(x)
        ? exponent
        : Math.log(x) / Math.log(2);
  }

  private static double asinh(double x) {
    double size = Math.abs(x);
    return Double.isInfinite(x)
        ? x
        : Math.copySign(Math.log1p(size + size * (size / (1 + Math.hypot(1, size)))), x);
  }

  /**
   * Sums the series 2/sqrt(pi) exp(-x^2) (x + 2x^3/3 + 4x^5/15 + ...), whose terms share a sign.
   */
  private static double erf(double x) {
    if (Math.abs(x) >= 1) {
      return Math.copySign(1 - erfc(Math.abs(x)), x);
    }
    double sum = x;
    double term = x;
    for (int n = 3; n < 50; n += 2) {
      term *= 2 * x * x / n;
      sum += term;
    }
    return 2 / Math.sqrt(Math.PI) * Math.exp(-x * x) * sum;
  }

  /** Uses the continued fraction x + (1/2) / (x + (2/2) / (x + ...)), which needs x to be large. */
  private static double erfc(double x) {
    if (x < 1) {
      return 1 - erf(x);
    }
    double fraction = x;
    for (int n = 200; n > 0; n--) {
      fraction = x + n / 2.0 / fraction;
    }
    return Math.exp(-x * x) / Math.sqrt(Math.PI) / fraction;
  }
}

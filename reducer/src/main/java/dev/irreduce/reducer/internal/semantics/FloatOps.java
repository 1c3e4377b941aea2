package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.reducer.internal.eval.Bounds;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.FloatFormat;
import dev.irreduce.reducer.internal.eval.Kernel;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Float arithmetic in {@code arith}. It computes in doubles and rounds to the op's type. */
public final class FloatOps {
  private static final List<String> PREDICATES =
      List.of(
          "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult",
          "ule", "une", "uno", "true");

  /** The bound of a result, from finite operands {@code a} and {@code b} and their bounds. */
  public interface ErrorRule {
    double bound(FloatFormat format, double result, double a, double ea, double b, double eb);
  }

  private FloatOps() {}

  static void addTo(OpTable table) {
    define(table, "arith.addf", op -> add(1, op.mentions("reassoc", "fast")));
    define(table, "arith.subf", op -> add(-1, op.mentions("reassoc", "fast")));
    define(table, "arith.mulf", op -> binary((a, b) -> a * b, FloatOps::productError));
    define(table, "arith.divf", op -> binary((a, b) -> a / b, FloatOps::quotientError));
    define(table, "arith.remf", op -> binary((a, b) -> a % b, FloatOps::remainderError));
    define(table, "arith.negf", op -> exact(x -> -x));
    define(table, "arith.maximumf", op -> choose(Math::max, false));
    define(table, "arith.minimumf", op -> choose(Math::min, false));
    define(table, "arith.maxnumf", op -> choose(Math::max, true));
    define(table, "arith.minnumf", op -> choose(Math::min, true));
    define(table, "arith.cmpf", FloatOps::compare);
  }

  /** Defines an op on floats. Under the flags nnan and ninf, a NaN or an infinity gives poison. */
  static void define(OpTable table, String name, Function<OpReader, Kernel> meaning) {
    table.elementwise(
        name,
        op -> {
          Kernel kernel = meaning.apply(op);
          boolean noNan = op.mentions("nnan", "fast");
          boolean noInfinity = op.mentions("ninf", "fast");
          if (!noNan && !noInfinity) {
            return kernel;
          }
          double poison = op.poison("meets a NaN or an infinity that its fastmath flags rule out");
          return in -> {
            Numbers result = kernel.apply(in);
            for (Numbers seen : Stream.concat(Stream.of(in), Stream.of(result)).toList()) {
              for (int at = 0; seen.type().isFloat() && at < seen.size(); at++) {
                if (Double.isNaN(seen.real(at))
                    ? noNan
                    : noInfinity && Double.isInfinite(seen.real(at))) {
                  result.setBound(at, poison);
                }
              }
            }
            return result;
          };
        });
  }

  /** A function that neither rounds nor makes an error larger, such as negation. */
  static Kernel exact(DoubleUnaryOperator function) {
    return in ->
        Kernel.map(
            in[0].type(),
            in,
            (result, at) ->
                result.setReal(at, function.applyAsDouble(in[0].real(at)), in[0].bound(at)));
  }

  /** A function of two floats, with the rule for its error. */
  public static Kernel binary(DoubleBinaryOperator function, ErrorRule rule) {
    return in -> {
      FloatFormat format = in[0].type().floats();
      return Kernel.map(
          in[0].type(),
          in,
          (result, at) -> {
            double a = in[0].real(at);
            double b = in[1].real(at);
            double ea = in[0].bound(at);
            double eb = in[1].bound(at);
            double value = function.applyAsDouble(a, b);
            // An exact infinity swallows the other operand's error: -inf + x is exactly -inf.
            result.setReal(
                at,
                value,
                Double.isFinite(a) && Double.isFinite(b)
                    ? rule.bound(format, value, a, ea, b, eb)
                    : Bounds.spread(function, a, Bounds.MARGIN * ea, b, Bounds.MARGIN * eb));
          });
    };
  }

  /**
   * Adds or subtracts.
   *
   * @param anyOrder whether a compiler may reorder the sum. Then even a step that is exact here can
   *     round there, unless the operands are small whole numbers
   */
  public static Kernel add(int sign, boolean anyOrder) {
    return binary(
        (a, b) -> a + sign * b,
        (format, sum, a, ea, b, eb) -> {
          double size = Math.abs(sum);
          boolean exact =
              ea + eb == 0
                  && sum - a == sign * b
                  && sum - sign * b == a
                  && format.round(sum) == sum;
          if (anyOrder) {
            size = Math.max(size, Math.max(Math.abs(a), Math.abs(b)));
            exact &= a == Math.rint(a) && b == Math.rint(b) && size * format.roundoff() < 0.5;
          }
          return exact ? 0 : ea + eb + Bounds.rounding(format, size, 2);
        });
  }

  private static double productError(
      FloatFormat format, double product, double a, double ea, double b, double eb) {
    double carried = Math.abs(a) * eb + Math.abs(b) * ea + ea * eb;
    boolean exact =
        carried == 0 && format.round(product) == product && Math.fma(a, b, -product) == 0;
    return exact ? 0 : carried + Bounds.rounding(format, product, 2);
  }

  /** A GPU multiplies by an approximate reciprocal, so not even 6 / 3 counts as exact. */
  private static double quotientError(
      FloatFormat format, double quotient, double a, double ea, double b, double eb) {
    if (Bounds.overlap(b, eb, 0, 0)) {
      return Bounds.OPEN;
    } else if (a == 0 && ea == 0) {
      return 0;
    } else if (b == 0) {
      return Bounds.overlap(a, ea, 0, 0) ? Bounds.OPEN : 0;
    }
    return (ea + Math.abs(quotient) * eb) / (Math.abs(b) - eb)
        + Bounds.rounding(format, quotient, 6);
  }

  private static double remainderError(
      FloatFormat format, double rest, double a, double ea, double b, double eb) {
    double carried = ea + (eb == 0 ? 0 : Math.abs(a / b) * eb);
    boolean wraps =
        Bounds.overlap(rest, carried, 0, 0)
            || Bounds.overlap(Math.abs(rest), carried, Math.abs(b), eb);
    return wraps ? Bounds.OPEN : carried;
  }

  private static Kernel choose(DoubleBinaryOperator pick, boolean skipsNan) {
    return in ->
        Kernel.map(
            in[0].type(),
            in,
            (result, at) -> {
              double a = in[0].real(at);
              double b = in[1].real(at);
              double ea = in[0].bound(at);
              double eb = in[1].bound(at);
              double value =
                  pick.applyAsDouble(
                      skipsNan && Double.isNaN(a) ? b : a, skipsNan && Double.isNaN(b) ? a : b);
              double own = Double.compare(value, a) == 0 ? ea : eb;
              result.setReal(at, value, Bounds.overlap(a, ea, b, eb) ? Math.max(ea, eb) : own);
            });
  }

  private static Kernel compare(OpReader op) {
    String predicate = op.choice("predicate", PREDICATES);
    boolean withNan = predicate.startsWith("u") || predicate.equals("true");
    boolean ignoresOrder = List.of("false", "ord", "uno", "true").contains(predicate);
    boolean always = predicate.equals("ord") || predicate.equals("true");
    IntPredicate holds = ignoresOrder ? order -> always : IntegerOps.relation(predicate);
    return in ->
        Kernel.map(
            ElementType.BOOL,
            in,
            (result, at) -> {
              double a = in[0].real(at);
              double b = in[1].real(at);
              double slack = in[0].bound(at) + in[1].bound(at);
              boolean unordered = Double.isNaN(a) || Double.isNaN(b);
              boolean truth = unordered ? withNan : holds.test(a == b ? 0 : Double.compare(a, b));
              boolean open = ignoresOrder ? slack == Bounds.OPEN : Bounds.overlap(a, slack, b, 0);
              result.setInteger(at, truth ? 1 : 0);
              result.setBound(at, open ? Bounds.OPEN : 0);
            });
  }
}

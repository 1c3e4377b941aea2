package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.reducer.internal.eval.Bounds;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.FloatFormat;
import dev.irreduce.reducer.internal.eval.Kernel;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Conversions between element types. */
public final class CastOps {
  private static final List<String> ROUNDINGS =
      List.of("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away");
  private static final List<DoubleUnaryOperator> TO_WHOLE =
      List.of(Math::rint, Math::floor, Math::ceil, MathOps::truncate, MathOps::roundAway);

  private CastOps() {}

  static void addTo(OpTable table) {
    table.elementwise(
        "arith.extsi arith.trunci arith.index_cast index.casts arith.sitofp arith.fptosi"
            + " arith.extf",
        op -> convert(op, op.resultElement(), false));
    table.elementwise(
        "arith.extui arith.index_castui index.castu arith.uitofp arith.fptoui",
        op -> convert(op, op.resultElement(), true));
    table.elementwise(
        "arith.truncf",
        op -> {
          boolean stated =
              op.mentions("roundingmode") || op.mentions(ROUNDINGS.toArray(String[]::new));
          return round(
              op.resultElement(),
              TO_WHOLE.get(stated ? ROUNDINGS.indexOf(op.choice("roundingmode", ROUNDINGS)) : 0));
        });
    table.elementwise(
        "arith.bitcast tensor.bitcast vector.bitcast",
        op -> {
          ElementType target = op.resultElement();
          return in -> bitcast(in[0], target);
        });
  }

  /** Converts integers or floats to the nearest value of the target type. */
  public static Kernel convert(OpReader op, ElementType target, boolean unsigned) {
    Overflow flags = Overflow.of(op);
    double outOfRange = op.poison("converts a float that the integer type cannot hold");
    return in -> {
      Numbers source = in[0];
      if (source.type().isFloat()) {
        return target.isFloat()
            ? round(target, Math::rint).apply(in)
            : Kernel.map(
                target,
                in,
                (result, at) -> floatToInteger(source, result, at, unsigned, outOfRange));
      }
      return Kernel.map(
          target,
          in,
          (result, at) -> {
            if (target.isFloat()) {
              BigInteger whole = source.big(at, unsigned);
              // Going through a double would round a large integer twice.
              result.setReal(
                  at,
                  target.equals(ElementType.F32) ? whole.floatValue() : whole.doubleValue(),
                  source.bound(at));
            } else if (target.isWide() || flags.any()) {
              result.setBig(at, source.big(at, unsigned));
              flags.check(result, at, asUnsigned -> source.big(at, asUnsigned));
            } else {
              result.setInteger(at, unsigned ? source.unsigned(at) : source.integer(at));
            }
          });
    };
  }

  /** Converts floats to floats, rounding as the function rounds to a whole number. */
  public static Kernel round(ElementType target, DoubleUnaryOperator toWhole) {
    FloatFormat format = target.floats();
    DoubleUnaryOperator rounding = x -> format.round(x, toWhole);
    return in -> {
      boolean widens =
          format.roundoff() <= in[0].type().floats().roundoff()
              && format.largest() >= in[0].type().floats().largest();
      return Kernel.map(
          target,
          in,
          (result, at) -> {
            double x = in[0].real(at);
            double bound = in[0].bound(at);
            result.setReal(
                at,
                widens ? x : rounding.applyAsDouble(x),
                widens ? bound : Bounds.jump(rounding, x, bound));
          });
    };
  }

  private static void floatToInteger(
      Numbers source, Numbers result, int at, boolean unsigned, double outOfRange) {
    double whole = MathOps.truncate(source.real(at));
    double limit = Math.scalb(1.0, result.type().width() - (unsigned ? 0 : 1));
    if (Double.isFinite(whole) && whole >= (unsigned ? 0 : -limit) && whole < limit) {
      result.setBig(at, new BigDecimal(whole).toBigInteger());
      result.setBound(
          at,
          Bounds.jump(MathOps::truncate, source.real(at), source.bound(at)) > 0 ? Bounds.OPEN : 0);
    } else {
      result.setBound(at, outOfRange);
    }
  }

  /**
   * Reads the same bits as another type. If the widths differ, the last dimension changes, and the
   * first of several small elements is the low part of a large one.
   */
  public static Numbers bitcast(Numbers source, ElementType target) {
    int from = source.type().width();
    int to = target.width();
    int[] shape = source.shape().clone();
    if (from != to) {
      shape[shape.length - 1] = (int) ((long) shape[shape.length - 1] * from / to);
    }
    Numbers result = new Numbers(target, shape);
    for (int at = 0; at < result.size(); at++) {
      long start = (long) at * to;
      BigInteger bits = BigInteger.ZERO;
      double bound = 0;
      for (int part = (int) (start / from); (long) part * from < start + to; part++) {
        boolean floating = source.type().isFloat();
        BigInteger own =
            floating
                ? new BigInteger(
                    Long.toUnsignedString(source.type().floats().toBits(source.real(part))))
                : source.big(part, true);
        bits = bits.or(own.shiftLeft((int) ((long) part * from - start)));
        // Machines differ in the sign and payload that they give a NaN.
        boolean nan = floating && Double.isNaN(source.real(part));
        bound = Bounds.worse(Bounds.worse(bound, source.bound(part)), nan ? Bounds.OPEN : 0);
      }
      if (target.isFloat()) {
        result.setReal(at, target.floats().fromBits(bits.longValue()), bound);
      } else {
        result.setBig(at, bits);
        result.setBound(at, bound);
      }
    }
    return result;
  }
}

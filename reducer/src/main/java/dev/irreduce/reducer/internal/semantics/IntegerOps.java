package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Kernel;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Integer arithmetic in {@code arith}, {@code index} and {@code math}. Each op is defined on whole
 * numbers, and the result is then cut to the width. The common ones also have a form on {@code
 * long}s, which does not make objects for each element.
 */
final class IntegerOps {
  private static final List<String> PREDICATES =
      List.of("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge");

  /** A binary op, and whether it reads its operands as unsigned. */
  private record Rule(
      boolean unsigned, BinaryOperator<BigInteger> whole, @Nullable LongBinaryOperator fast) {
    void compute(Numbers result, Numbers[] in, int at) {
      if (fast == null || result.type().isWide()) {
        result.setBig(at, whole.apply(in[0].big(at, unsigned), in[1].big(at, unsigned)));
      } else if (unsigned) {
        result.setInteger(at, fast.applyAsLong(in[0].unsigned(at), in[1].unsigned(at)));
      } else {
        result.setInteger(at, fast.applyAsLong(in[0].integer(at), in[1].integer(at)));
      }
    }
  }

  private IntegerOps() {}

  static void addTo(OpTable table) {
    plain(table, "arith.addi index.add", signed(BigInteger::add, (a, b) -> a + b));
    plain(table, "arith.subi index.sub", signed(BigInteger::subtract, (a, b) -> a - b));
    plain(table, "arith.muli index.mul", signed(BigInteger::multiply, (a, b) -> a * b));
    plain(table, "arith.andi index.and", signed(BigInteger::and, (a, b) -> a & b));
    plain(table, "arith.ori index.or", signed(BigInteger::or, (a, b) -> a | b));
    plain(table, "arith.xori index.xor", signed(BigInteger::xor, (a, b) -> a ^ b));
    plain(table, "arith.maxsi index.maxs", signed(BigInteger::max, Math::max));
    plain(table, "arith.minsi index.mins", signed(BigInteger::min, Math::min));
    plain(table, "arith.maxui index.maxu", unsigned(BigInteger::max, null));
    plain(table, "arith.minui index.minu", unsigned(BigInteger::min, null));

    division(table, "arith.divsi index.divs", signed(BigInteger::divide, (a, b) -> a / b));
    division(table, "arith.divui index.divu", unsigned(BigInteger::divide, Long::divideUnsigned));
    division(table, "arith.remsi index.rems", signed(BigInteger::remainder, (a, b) -> a % b));
    division(
        table, "arith.remui index.remu", unsigned(BigInteger::remainder, Long::remainderUnsigned));
    division(table, "arith.floordivsi index.floordivs", signed(quotient(RoundingMode.FLOOR), null));
    division(table, "arith.ceildivsi index.ceildivs", signed(quotient(RoundingMode.CEILING), null));
    division(
        table, "arith.ceildivui index.ceildivu", unsigned(quotient(RoundingMode.CEILING), null));

    BinaryOperator<BigInteger> right = (a, b) -> a.shiftRight(b.intValue());
    shift(
        table,
        "arith.shli index.shl",
        signed((a, b) -> a.shiftLeft(b.intValue()), (a, b) -> a << b));
    shift(table, "arith.shrsi index.shrs", signed(right, (a, b) -> a >> b));
    shift(table, "arith.shrui index.shru", unsigned(right, (a, b) -> a >>> b));

    table.define("arith.addui_extended", op -> extended(op, unsigned(BigInteger::add, null), true));
    table.define(
        "arith.mulsi_extended", op -> extended(op, signed(BigInteger::multiply, null), false));
    table.define(
        "arith.mului_extended", op -> extended(op, unsigned(BigInteger::multiply, null), false));
    table.elementwise("arith.cmpi index.cmp", IntegerOps::compare);

    unary(table, "math.absi", false, (x, width) -> x.abs());
    unary(table, "math.ctpop", true, (x, width) -> BigInteger.valueOf(x.bitCount()));
    unary(table, "math.ctlz", true, (x, width) -> BigInteger.valueOf((long) width - x.bitLength()));
    unary(
        table,
        "math.cttz",
        true,
        (x, width) -> BigInteger.valueOf(x.setBit(width).getLowestSetBit()));
    table.elementwise(
        "math.ipowi",
        op -> in -> Kernel.map(in[0].type(), in, (result, at) -> result.setBig(at, power(in, at))));
  }

  private static Rule signed(BinaryOperator<BigInteger> whole, @Nullable LongBinaryOperator fast) {
    return new Rule(false, whole, fast);
  }

  private static Rule unsigned(
      BinaryOperator<BigInteger> whole, @Nullable LongBinaryOperator fast) {
    return new Rule(true, whole, fast);
  }

  private static BinaryOperator<BigInteger> quotient(RoundingMode mode) {
    return (a, b) -> new BigDecimal(a).divide(new BigDecimal(b), 0, mode).toBigInteger();
  }

  private static void plain(OpTable table, String names, Rule rule) {
    table.elementwise(
        names,
        op -> {
          Overflow flags = Overflow.of(op);
          return in ->
              Kernel.map(in[0].type(), in, (result, at) -> compute(rule, flags, result, in, at));
        });
  }

  private static void compute(Rule rule, Overflow flags, Numbers result, Numbers[] in, int at) {
    rule.compute(result, in, at);
    if (flags.any()) {
      flags.check(
          result,
          at,
          unsigned -> rule.whole().apply(in[0].big(at, unsigned), in[1].big(at, unsigned)));
    }
  }

  private static void division(OpTable table, String names, Rule rule) {
    table.elementwise(
        names,
        op -> {
          double inexact =
              op.mentions("exact", "isExact")
                  ? op.poison("is marked exact, but leaves a remainder")
                  : 0;
          return in -> {
            for (int at = 0; at < in[1].size(); at++) {
              checkDivisor(op.machine(), rule, in, at);
            }
            return Kernel.map(
                in[0].type(),
                in,
                (result, at) -> {
                  rule.compute(result, in, at);
                  if (inexact < 0
                      && in[0]
                              .big(at, rule.unsigned())
                              .remainder(in[1].big(at, rule.unsigned()))
                              .signum()
                          != 0) {
                    result.setBound(at, inexact);
                  }
                });
          };
        });
  }

  private static void checkDivisor(Machine machine, Rule rule, Numbers[] in, int at) {
    long low = machine.decide(in[1], at);
    if (low == 0 || low == -1) {
      BigInteger divisor = in[1].big(at, rule.unsigned());
      Halt.defined(divisor.signum() != 0, "divides by zero");
      boolean fits = in[0].big(at, false).negate().bitLength() < in[0].type().width();
      Halt.defined(
          fits || !divisor.equals(BigInteger.ONE.negate()),
          "overflows: it divides the least integer by -1");
    }
  }

  private static void shift(OpTable table, String names, Rule rule) {
    table.elementwise(
        names,
        op -> {
          Overflow flags = Overflow.of(op);
          double tooWide = op.poison("shifts by its width or more");
          double inexact =
              op.mentions("exact", "isExact")
                  ? op.poison("is marked exact, but shifts out a one")
                  : 0;
          return in ->
              Kernel.map(
                  in[0].type(),
                  in,
                  (result, at) -> {
                    long amount = in[1].unsigned(at);
                    boolean huge =
                        result.type().isWide() && in[1].big(at, true).bitLength() >= Long.SIZE;
                    if (huge || amount < 0 || amount >= result.type().width()) {
                      result.setBound(at, tooWide);
                    } else if (inexact < 0
                        && in[0].big(at, true).setBit((int) amount).getLowestSetBit() < amount) {
                      result.setBound(at, inexact);
                    } else {
                      compute(rule, flags, result, in, at);
                    }
                  });
        });
  }

  /** An op that gives the low half of its result, and then the high half or the carry. */
  private static Action extended(OpReader op, Rule rule, boolean carry) {
    List<Operand> operands = op.next(2);
    return frame -> {
      Numbers[] in = frame.numbers(operands);
      ElementType type = in[0].type();
      Rule high =
          new Rule(
              rule.unsigned(), (a, b) -> rule.whole().apply(a, b).shiftRight(type.width()), null);
      return new Datum[] {
        Kernel.map(type, in, (result, at) -> rule.compute(result, in, at)),
        Kernel.map(
            carry ? ElementType.BOOL : type, in, (result, at) -> high.compute(result, in, at))
      };
    };
  }

  private static Kernel compare(OpReader op) {
    String predicate = op.choice("predicate", PREDICATES);
    boolean unsigned = predicate.startsWith("u");
    IntPredicate holds = relation(predicate);
    return in ->
        Kernel.map(
            ElementType.BOOL,
            in,
            (result, at) ->
                result.setInteger(at, holds.test(order(in[0], in[1], at, unsigned)) ? 1 : 0));
  }

  private static int order(Numbers a, Numbers b, int at, boolean unsigned) {
    if (a.type().isWide()) {
      return a.big(at, unsigned).compareTo(b.big(at, unsigned));
    }
    return unsigned
        ? Long.compareUnsigned(a.integer(at), b.integer(at))
        : Long.compare(a.integer(at), b.integer(at));
  }

  /** What the last two letters of a predicate, such as {@code sle}, ask of a comparison's sign. */
  static IntPredicate relation(String predicate) {
    return switch (predicate.substring(predicate.length() - 2)) {
      case "eq" -> order -> order == 0;
      case "ne" -> order -> order != 0;
      case "lt" -> order -> order < 0;
      case "le" -> order -> order <= 0;
      case "gt" -> order -> order > 0;
      default -> order -> order >= 0;
    };
  }

  private static void unary(
      OpTable table,
      String name,
      boolean unsigned,
      BiFunction<BigInteger, Integer, BigInteger> function) {
    Kernel kernel =
        in ->
            Kernel.map(
                in[0].type(),
                in,
                (result, at) ->
                    result.setBig(
                        at, function.apply(in[0].big(at, unsigned), result.type().width())));
    table.elementwise(name, op -> kernel);
  }

  private static BigInteger power(Numbers[] in, int at) {
    BigInteger base = in[0].big(at, false);
    BigInteger exponent = in[1].big(at, false);
    Halt.defined(base.signum() != 0 || exponent.signum() >= 0, "divides by zero");
    return exponent.signum() < 0 && !base.abs().equals(BigInteger.ONE)
        ? BigInteger.ZERO
        : base.modPow(exponent.abs(), BigInteger.ONE.shiftLeft(in[0].type().width()));
  }
}

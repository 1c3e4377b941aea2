package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.parser.Attribute;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Kernel;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.semantics.CastOps;
import dev.irreduce.reducer.internal.semantics.MathOps;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The functions of CUDA's libdevice, each as the standard ops that compute the same. */
final class Libdevice {
  /** Floats have the suffix {@code f}. The error bounds allow for the fast versions. */
  private static final Pattern MATH =
      Pattern.compile(
          "(?:fast_)?(exp|exp2|expm1|log|log2|log10|log1p|a?(?:sin|cos|tan)h?|atan2|r?sqrt|cbrt|erfc?"
              + "|floor|ceil|round|trunc|copysign|fma)f?");

  /** The bound of an inexact result allows for each way of rounding. */
  private static final Pattern ROUNDED =
      Pattern.compile("[fd]?(add|sub|mul|div|r?sqrt|rcp|fma)f?_r[nzdu]");

  private static final Pattern TO_INTEGER =
      Pattern.compile("(?:float|double)2(u?)(?:int|ll)_r([nzdu])");

  private Libdevice() {}

  static Kernel function(OpReader op) {
    String symbol = op.attribute("symbol", Attribute.Quoted.class).contents();
    String name = symbol.replaceFirst("^__nv_", "");
    Matcher math = MATH.matcher(name);
    Matcher rounded = ROUNDED.matcher(name);
    Matcher toInteger = TO_INTEGER.matcher(name);
    if (math.matches()) {
      return op.kernel("math." + math.group(1));
    } else if (rounded.matches()) {
      String plain = rounded.group(1);
      return plain.equals("rcp")
          ? MathOps.approximate(x -> 1 / x, 0, 0)
          : op.kernel(plain.matches("r?sqrt|fma") ? "math." + plain : "arith." + plain + "f");
    } else if (toInteger.matches()) {
      String whole =
          List.of("roundeven", "trunc", "floor", "ceil").get("nzdu".indexOf(toInteger.group(2)));
      return converted(op, "math." + whole, !toInteger.group(1).isEmpty());
    }
    return switch (name) {
      case "fabs", "fabsf" -> op.kernel("math.absf");
      case "abs", "llabs" -> op.kernel("math.absi");
      case "pow", "powf", "fast_powf" -> op.kernel("math.powf");
      case "powi", "powif" -> op.kernel("math.fpowi");
      case "rint", "rintf", "nearbyint", "nearbyintf" -> op.kernel("math.roundeven");
      case "fmax", "fmaxf" -> op.kernel("arith.maxnumf");
      case "fmin", "fminf" -> op.kernel("arith.minnumf");
      case "fmod", "fmodf" -> op.kernel("arith.remf");
      case "fast_fdividef" -> op.kernel("arith.divf");
      case "exp10", "exp10f", "fast_exp10f" -> MathOps.approximate(x -> Math.pow(10, x), 2, 0);
      case "sinpi", "sinpif" -> MathOps.approximate(x -> Math.sin(Math.PI * x), 2, 4);
      case "cospi", "cospif" -> MathOps.approximate(x -> Math.cos(Math.PI * x), 2, 4);
      case "saturatef" -> MathOps.approximate(x -> x > 0 ? Math.min(x, 1) : 0, 0, 0);
      case "hypot", "hypotf" -> MathOps.approximate(Math::hypot);
      case "llrint", "llrintf" -> converted(op, "math.roundeven", false);
      case "llround", "llroundf" -> converted(op, "math.round", false);
      case "isnanf", "isnand" -> converted(op, "math.isnan", true);
      case "isinff", "isinfd" -> converted(op, "math.isinf", true);
      case "finitef", "isfinited" -> converted(op, "math.isfinite", true);
      case "popc", "popcll" -> converted(op, "math.ctpop", true);
      case "clz", "clzll" -> converted(op, "math.ctlz", true);
      case "mulhi", "mul64hi" -> TritonOps.multiplyHigh(false);
      case "umulhi", "umul64hi" -> TritonOps.multiplyHigh(true);
      case "float_as_int",
          "float_as_uint",
          "int_as_float",
          "uint_as_float",
          "double_as_longlong",
          "longlong_as_double" ->
          op.kernel("arith.bitcast");
      default -> throw Halt.unsupported("the interpreter does not know the function " + symbol);
    };
  }

  /** A standard op, with its result converted to this op's type. */
  private static Kernel converted(OpReader op, String name, boolean unsigned) {
    Kernel first = op.kernel(name);
    Kernel convert = CastOps.convert(op, op.resultElement(), unsigned);
    return in -> convert.apply(first.apply(in));
  }
}

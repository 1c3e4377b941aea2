package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Kernel;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import java.math.BigInteger;
import java.util.List;

/** The ways of combining two values that reductions, atomics and named ops choose by a word. */
final class Combiners {
  static final List<String> VECTOR_KINDS =
      List.of(
          "add",
          "mul",
          "minui",
          "minsi",
          "minnumf",
          "maxui",
          "maxsi",
          "maxnumf",
          "and",
          "or",
          "xor",
          "minimumf",
          "maximumf");

  /** In the order in which MLIR 22 numbers them. */
  static final List<String> ATOMIC_KINDS =
      List.of(
          "addf",
          "addi",
          "andi",
          "assign",
          "maximumf",
          "maxnumf",
          "maxs",
          "maxu",
          "minimumf",
          "minnumf",
          "mins",
          "minu",
          "mulf",
          "muli",
          "ori",
          "xori");

  private Combiners() {}

  /** The kernel for one of the kinds above, or for another name in {@code arith}. */
  static Kernel of(OpReader op, String kind) {
    return switch (kind) {
      case "assign" -> in -> in[1];
      case "add", "addf" -> byType(FloatOps.add(1, true), op.kernel("arith.addi"));
      case "mul", "sub" ->
          byType(op.kernel("arith." + kind + "f"), op.kernel("arith." + kind + "i"));
      case "and", "or", "xor", "maxs", "maxu", "mins", "minu" -> op.kernel("arith." + kind + "i");
      default -> op.kernel("arith." + kind);
    };
  }

  static Kernel byType(Kernel floats, Kernel integers) {
    return in -> (in[0].type().isFloat() ? floats : integers).apply(in);
  }

  /** The scalar that a kind leaves every other value unchanged by. */
  static Numbers identity(String kind, ElementType type) {
    Numbers value =
        Numbers.of(type, kind.startsWith("mul") ? 1 : kind.matches("and.?|minu.?") ? -1 : 0);
    boolean max = kind.startsWith("max");
    if (kind.matches("m..numf")) {
      value.setReal(0, Double.NaN, 0);
    } else if (kind.matches("m..imumf")) {
      value.setReal(0, max ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY, 0);
    } else if (kind.matches("(max|min)s.?")) {
      BigInteger least = BigInteger.ONE.shiftLeft(type.width() - 1);
      value.setBig(0, max ? least : least.not());
    }
    return value;
  }
}

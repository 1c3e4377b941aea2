package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.parser.Type;
import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.Bounds;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.FloatFormat;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import dev.irreduce.reducer.internal.eval.View;
import dev.irreduce.reducer.internal.semantics.CastOps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Matrix products. The operands' bounds are added in quadrature, as independent errors are. Adding
 * them plainly makes the bound as large as the value after four chained products.
 */
final class DotOps {
  private static final List<String> PRECISIONS =
      List.of("tf32", "tf32x3", "ieee", "bf16x3", "bf16x6");

  /** For each precision, the relative error of a product of two f32 numbers. */
  private static final List<Double> PRODUCT_ERRORS =
      List.of(0x1p-9, 0x1p-19, 0.0, 0x1p-14, 0x1p-20);

  /**
   * Hopper's tensor cores cut each product of fp8 numbers off 13 bits below the running sum, so 1.5
   * added to 16384 is lost. These errors can all have one sign. A result may be off by eight
   * bounds, which covers that worst case.
   */
  private static final double FP8_ERROR_PER_PRODUCT = 0x1p-13 / Bounds.MARGIN;

  /** Sums of whole numbers below this are exact in every precision. */
  private static final double ALWAYS_EXACT = 256;

  /** About this many multiplications take as long as one step of another op. */
  private static final int PRODUCTS_PER_STEP = 64;

  private static final List<String> SCALED_FORMATS =
      List.of("e4m3", "e5m2", "e2m3", "e3m2", "e2m1", "bf16", "fp16");
  private static final List<String> SCALED_TYPES =
      List.of("f8E4M3FN", "f8E5M2", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN", "bf16", "f16");

  private DotOps() {}

  static void addTo(OpTable table) {
    table.define("tt.dot ttng.warp_group_dot", DotOps::dot);
    table.define("tt.dot_scaled", DotOps::scaledDot);
  }

  private static Action dot(OpReader op) {
    List<Operand> in = op.rest();
    String precision =
        op.attribute("inputPrecision").isPresent()
            ? op.choice("inputPrecision", PRECISIONS)
            : "ieee";
    boolean lowered = TritonOps.hasLayout(op);
    return Action.value(
        frame -> {
          Numbers a = SharedMemoryOps.contents(frame, in.get(0));
          Numbers b = SharedMemoryOps.contents(frame, in.get(1));
          Numbers c = frame.numbers(in.get(2));
          // A fourth operand says whether to add the accumulator.
          if (in.size() > 3 && frame.index(in.get(3)) == 0) {
            c = new Numbers(c.type(), c.shape());
          }
          int depth = last(a);
          boolean bytes = a.type().width() == Byte.SIZE;
          Halt.defined(
              lowered || depth >= (bytes ? 32 : 16),
              "has a K of " + depth + ", which Triton's front end forbids");
          frame.machine().charge((long) c.size() * depth / PRODUCTS_PER_STEP);
          double productError =
              a.type().equals(ElementType.F32)
                  ? PRODUCT_ERRORS.get(PRECISIONS.indexOf(precision))
                  : bytes ? depth * FP8_ERROR_PER_PRODUCT : 0;
          return multiply(a, b, c, productError);
        });
  }

  private static Action scaledDot(OpReader op) {
    Halt.supported(
        Stream.of("lhs_k_pack", "rhs_k_pack")
            .allMatch(name -> op.attribute(name).isEmpty() || TritonOps.flag(op, name)),
        "only operands that are packed along K are supported");
    // Generic syntax has a, b, c and then the scales. Custom syntax has each scale after its
    // matrix.
    boolean generic = op.model().isGeneric();
    List<Operand> first = op.next(generic ? 3 : 0);
    Operand[] matrices = new Operand[2];
    List<List<Operand>> scales = new ArrayList<>();
    for (int k = 0; k < 2; k++) {
      matrices[k] = generic ? first.get(k) : op.next();
      int token =
          generic ? 0 : op.model().uses().get(op.model().uses().size() - op.remaining()).token();
      scales.add(
          generic
              ? op.group(3 + k, "")
              : op.next(op.model().tokens().is(token - 1, "scale") ? 1 : 0));
    }
    Operand accumulator = generic ? first.get(2) : op.next();
    String left = op.choice(generic ? "a_elem_type" : "lhs", SCALED_FORMATS);
    String right = op.choice(generic ? "b_elem_type" : "rhs", SCALED_FORMATS);
    return Action.value(
        frame -> {
          Numbers a = scaled(frame.numbers(matrices[0]), left, frame.numbers(scales.get(0)));
          Numbers b =
              scaled(transposed(frame.numbers(matrices[1])), right, frame.numbers(scales.get(1)));
          Numbers c = frame.numbers(accumulator);
          frame.machine().charge((long) c.size() * last(a) / PRODUCTS_PER_STEP);
          return multiply(a, transposed(b), c, last(a) * FP8_ERROR_PER_PRODUCT);
        });
  }

  private static Numbers transposed(Numbers matrices) {
    int rank = matrices.shape().length;
    return View.of(matrices)
        .dimensions(
            IntStream.range(0, rank).map(d -> d < rank - 2 ? d : 2 * rank - 3 - d).toArray())
        .read();
  }

  /** Unpacks rows that run along K, and multiplies each group of elements by its scale, if any. */
  private static Numbers scaled(Numbers packed, String format, Numbers[] scale) {
    Numbers values =
        packed.type().isFloat()
            ? packed
            : CastOps.bitcast(
                packed,
                ElementType.of(Type.parse(SCALED_TYPES.get(SCALED_FORMATS.indexOf(format)))));
    Numbers result = new Numbers(ElementType.F32, values.shape());
    for (int at = 0; at < result.size(); at++) {
      double factor = 1;
      if (scale.length > 0) {
        int group = at / (values.size() / scale[0].size());
        // An integer scale is a biased exponent, and 255 stands for NaN.
        long exponent = scale[0].unsigned(group);
        factor =
            scale[0].type().isFloat()
                ? scale[0].real(group)
                : Math.scalb(1.0, (int) exponent - 127);
        factor = scale[0].bound(group) != 0 || exponent == 255 ? Double.NaN : factor;
      }
      result.setReal(at, values.real(at) * factor, error(values, at) * Math.abs(factor));
    }
    return result;
  }

  private static int last(Numbers matrix) {
    return matrix.shape()[matrix.shape().length - 1];
  }

  /** Computes a b + c. There may be a batch dimension first. */
  private static Numbers multiply(Numbers a, Numbers b, Numbers c, double productError) {
    int depth = last(a);
    int columns = last(c);
    int rows = c.shape()[c.shape().length - 2];
    Halt.supported(
        last(b) == columns
            && (long) a.size() * columns == (long) c.size() * depth
            && (long) b.size() * rows == (long) c.size() * depth,
        "the shapes do not fit");
    double[][] left = rows(a, at -> value(a, at));
    double[][] right = rows(b, at -> value(b, at));
    double[][] sums = product(left, right, rows);
    double[][] sizes = product(map(left, Math::abs), map(right, Math::abs), rows);
    double[][] fromA =
        a.isExact()
            ? null
            : product(
                rows(a, at -> square(error(a, at))),
                rows(b, at -> square(Math.abs(value(b, at)) + error(b, at))),
                rows);
    double[][] fromB =
        b.isExact()
            ? null
            : product(map(left, DotOps::square), rows(b, at -> square(error(b, at))), rows);
    boolean whole = isWhole(a) && isWhole(b) && isWhole(c);
    Numbers result = new Numbers(c.type(), c.shape());
    for (int at = 0; at < result.size(); at++) {
      int row = at / columns;
      int column = at % columns;
      double carried =
          error(c, at)
              + (fromA == null ? 0 : Math.sqrt(fromA[row][column]))
              + (fromB == null ? 0 : Math.sqrt(fromB[row][column]));
      if (c.type().isFloat()) {
        FloatFormat format = c.type().floats();
        double sum = sums[row][column] + c.real(at);
        double size = sizes[row][column] + Math.abs(c.real(at));
        boolean exact =
            carried == 0
                && (size == 0
                    || (whole && size < (productError > 0 ? ALWAYS_EXACT : 1 / format.roundoff())));
        double own =
            size * (depth / 4.0 * format.roundoff() + productError)
                + Bounds.rounding(format, sum, 2);
        result.setReal(at, sum, exact ? 0 : carried + own);
      } else {
        result.setInteger(at, (long) sums[row][column] + c.integer(at));
        result.setBound(at, carried == 0 ? 0 : Bounds.OPEN);
      }
    }
    return result;
  }

  private static double value(Numbers numbers, int at) {
    return numbers.type().isFloat() ? numbers.real(at) : (double) numbers.integer(at);
  }

  /** The bound, with poison counted as undetermined. */
  private static double error(Numbers numbers, int at) {
    return numbers.bound(at) < 0 ? Bounds.OPEN : numbers.bound(at);
  }

  private static double square(double x) {
    return x * x;
  }

  private static boolean isWhole(Numbers numbers) {
    return IntStream.range(0, numbers.size())
        .allMatch(at -> value(numbers, at) == Math.rint(value(numbers, at)));
  }

  /** The rows of all the matrices of a batch, with a number for each element. */
  private static double[][] rows(Numbers matrices, IntToDoubleFunction element) {
    int width = last(matrices);
    double[][] rows = new double[matrices.size() / width][width];
    for (int at = 0; at < matrices.size(); at++) {
      rows[at / width][at % width] = element.applyAsDouble(at);
    }
    return rows;
  }

  private static double[][] map(double[][] rows, DoubleUnaryOperator function) {
    return Stream.of(rows)
        .map(row -> Arrays.stream(row).map(function).toArray())
        .toArray(double[][]::new);
  }

  /** The innermost loop runs along whole arrays, which lets the JIT use vector instructions. */
  private static double[][] product(double[][] left, double[][] right, int rowsPerMatrix) {
    int depth = left[0].length;
    double[][] result = new double[left.length][right[0].length];
    for (int row = 0; row < left.length; row++) {
      double[] sums = result[row];
      for (int k = 0; k < depth; k++) {
        double factor = left[row][k];
        double[] terms = right[row / rowsPerMatrix * depth + k];
        for (int column = 0; column < sums.length; column++) {
          sums[column] += factor * terms[column];
        }
      }
    }
    return result;
  }
}

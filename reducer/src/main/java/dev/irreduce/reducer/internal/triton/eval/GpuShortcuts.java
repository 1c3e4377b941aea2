package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.reducer.internal.eval.Bounds;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Kernel;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.semantics.MathOps;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Float ops for which a GPU's usual code can give quite another answer than the exact one. That is
 * no miscompile, so their bounds cover both answers.
 */
final class GpuShortcuts {
  private GpuShortcuts() {}

  static void allowIn(OpTable table) {
    table.wrap("math[.].*|tt.extern_elementwise", exact -> in -> flushing(exact, in));
    table.wrap("arith.remf", exact -> in -> either(exact.apply(in), quickRemainder(in)));
  }

  /** A subnormal f32 may be taken for zero, as operand and result: ceil(1e-40) is 1 or 0. */
  private static Numbers flushing(Kernel function, Numbers... in) {
    Numbers exact = function.apply(in);
    if (!hasSubnormal(exact) && Stream.of(in).noneMatch(GpuShortcuts::hasSubnormal)) {
      return exact;
    }
    Numbers[] operands = Stream.of(in).map(GpuShortcuts::flushed).toArray(Numbers[]::new);
    return either(exact, flushed(function.apply(operands)));
  }

  /** LLVM computes a - trunc(a / b) b, with a rounded quotient: 1 % 0.1 is about 0.1 or 0. */
  private static Numbers quickRemainder(Numbers... in) {
    return Kernel.map(
        in[0].type(),
        in,
        (result, at) -> {
          double a = in[0].real(at);
          double b = in[1].real(at);
          double whole = MathOps.truncate(result.type().floats().round(a / b));
          result.setReal(at, whole == 0 ? a : Math.fma(-whole, b, a), 0);
        });
  }

  /** The exact values, with bounds that reach to the other ones. */
  private static Numbers either(Numbers exact, Numbers other) {
    Numbers result = exact.copy();
    for (int at = 0; at < result.size(); at++) {
      double gap = Mismatch.distance(exact, at, other, at);
      if (gap > 0 && exact.bound(at) >= 0) {
        result.setBound(at, exact.type().isFloat() ? exact.bound(at) + gap : Bounds.OPEN);
      }
    }
    return result;
  }

  private static IntStream subnormals(Numbers numbers) {
    return IntStream.range(0, numbers.type().equals(ElementType.F32) ? numbers.size() : 0)
        .filter(at -> numbers.real(at) != 0 && Math.abs(numbers.real(at)) < Float.MIN_NORMAL);
  }

  private static boolean hasSubnormal(Numbers numbers) {
    return subnormals(numbers).findAny().isPresent();
  }

  private static Numbers flushed(Numbers numbers) {
    Numbers result = numbers.copy();
    subnormals(numbers)
        .forEach(at -> result.setReal(at, Math.copySign(0, numbers.real(at)), numbers.bound(at)));
    return result;
  }
}

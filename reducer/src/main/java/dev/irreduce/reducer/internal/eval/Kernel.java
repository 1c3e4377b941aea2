package dev.irreduce.reducer.internal.eval;

import java.util.Arrays;

/** An elementwise op. It works on scalars, vectors and tensors alike. */
public interface Kernel {
  Numbers apply(Numbers... operands);

  /** Computes the element of the result at one position. */
  interface Lane {
    void compute(Numbers result, int at);
  }

  /**
   * Computes a result of the operands' shape, and passes poison on. Where an operand is poison, the
   * lane is not called. An integer result is undetermined where an integer operand is. All other
   * bounds are for the lane to set.
   */
  static Numbers map(ElementType type, Numbers[] operands, Lane lane) {
    Numbers result = new Numbers(type, operands[0].shape());
    boolean exact = true;
    for (Numbers operand : operands) {
      Halt.defined(
          Arrays.equals(operand.shape(), result.shape()), "has operands whose shapes differ");
      exact &= operand.isExact();
    }
    boolean integers = !type.isFloat() && !operands[0].type().isFloat();
    for (int at = 0; at < result.size(); at++) {
      double worst = 0;
      for (int k = 0; !exact && k < operands.length; k++) {
        worst = Bounds.worse(worst, operands[k].bound(at));
      }
      if (worst >= 0) {
        lane.compute(result, at);
      }
      if (worst < 0 || (worst > 0 && integers && result.bound(at) == 0)) {
        result.setBound(at, worst);
      }
    }
    return result;
  }
}

package dev.irreduce.reducer;

import dev.irreduce.parser.Type;
import java.util.List;

/**
 * A scalar, vector or tensor that the {@link Interpreter} has computed or is given.
 *
 * @param element an integer type, {@code index} or a float type
 * @param shape the sizes of the dimensions; empty for a scalar
 * @param values the elements in row-major order. The interpreter gives a {@link Double} for a float
 *     and a {@link java.math.BigInteger} for an integer, and rounds or cuts what it is given
 * @param bounds for each element, the error that rounding can cause: 0 if it is exact, infinite if
 *     it is undetermined, and NaN if it is poison
 * @since 0.2.0
 */
public record Data(Type element, List<Integer> shape, List<Number> values, List<Double> bounds) {
  /** Copies the lists, and refuses lengths that do not fit the shape and negative bounds. */
  public Data {
    shape = List.copyOf(shape);
    values = List.copyOf(values);
    bounds = List.copyOf(bounds);
    long count = shape.stream().mapToLong(size -> size).reduce(1, Math::multiplyExact);
    if (values.size() != count
        || bounds.size() != count
        || shape.stream().anyMatch(size -> size < 0)) {
      throw new IllegalArgumentException("the values and bounds do not fit the shape " + shape);
    }
    if (bounds.stream().anyMatch(bound -> bound < 0)) {
      throw new IllegalArgumentException("a bound is negative");
    }
  }

  /** An exact scalar. */
  public static Data of(Type type, Number value) {
    return new Data(type, List.of(), List.of(value), List.of(0.0));
  }
}

package dev.irreduce.parser;

import java.math.BigInteger;
import java.util.List;

/**
 * An expression in an affine map or integer set.
 *
 * @since 0.2.0
 */
public sealed interface Affine {
  /** A dimension or a symbol. */
  record Variable(String name) implements Affine {}

  /** A number. In parsed text, a minus sign before it is a {@link Negation}. */
  record Constant(BigInteger value) implements Affine {}

  /** {@code -operand}. */
  record Negation(Affine operand) implements Affine {}

  /** The operator is one of {@code + - * mod floordiv ceildiv}, or in a set {@code >= <= ==}. */
  record Binary(Affine left, String operator, Affine right) implements Affine {}

  /** The names that a map or set declares, as in {@code (d0, d1)[s0]}. */
  record Variables(List<String> dimensions, List<String> symbols) {
    /** Copies the lists. */
    public Variables {
      dimensions = List.copyOf(dimensions);
      symbols = List.copyOf(symbols);
    }
  }
}

package dev.irreduce.parser;

import dev.irreduce.parser.internal.typed.Literals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/**
 * A number or truth value, exactly as the text gives it. Nothing is rounded or cut to a width.
 *
 * @since 0.2.0
 */
public sealed interface Literal extends Attribute {
  /**
   * The elements of a dense attribute, in row-major order. A splat has one. A string of hex digits
   * gives a {@link Bits} for each number; for {@code i1} that is one for each byte, as MLIR's
   * versions differ in how they pack those.
   *
   * @return empty if the body is malformed or does not hold numbers
   */
  static Optional<List<Literal>> elements(Dense dense, Type element) {
    return Literals.elements(dense.body().toString(), element);
  }

  /** A decimal integer, or a negative hexadecimal one. */
  record Whole(BigInteger value) implements Literal {}

  /** A number with a decimal point. The sign is separate so that {@code -0.0} keeps it. */
  record Real(boolean negative, BigDecimal magnitude) implements Literal {}

  /** {@code true} or {@code false}. */
  record Bool(boolean value) implements Literal {}

  /** {@code (real, imaginary)}, which only a dense attribute can hold. */
  record Pair(Literal real, Literal imaginary) implements Literal {}

  /** A hexadecimal number: the bits of an integer or a float, whichever its type is. */
  record Bits(BigInteger pattern) implements Literal {
    /** The float with these bits. Empty unless the type is f16, bf16, f32 or f64. */
    public Optional<Double> toDouble(Type.FloatType type) {
      int bits = pattern.intValue();
      return switch (type.name()) {
        case "f64" -> Optional.of(Double.longBitsToDouble(pattern.longValue()));
        case "f32" -> Optional.of((double) Float.intBitsToFloat(bits));
        case "bf16" -> Optional.of((double) Float.intBitsToFloat(bits << 16));
        case "f16" -> {
          // Move the fields to their places in an f32, then correct the exponent's bias.
          int widened = (bits & 0x8000) << 16 | (bits & 0x7fff) << 13;
          int infinite = (bits & 0x7c00) == 0x7c00 ? 0x7f800000 : 0;
          yield Optional.of(Float.intBitsToFloat(widened | infinite) * 0x1p112);
        }
        default -> Optional.empty();
      };
    }
  }
}

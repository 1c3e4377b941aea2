package dev.irreduce.reducer.internal.eval;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Literal;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.analysis.Resources;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.math.BigInteger;
import java.util.List;

/** Turns the value of a constant into numbers. */
public final class ConstantData {
  /** A blob starts with {@code "0x} and four bytes that give its alignment. */
  private static final int BLOB_HEADER = 11;

  private ConstantData() {}

  /** Reads a literal, {@code dense<...>} or {@code dense_resource<...>} of the given type. */
  public static Numbers of(Attribute value, Type type, Program program) {
    Numbers numbers = new Numbers(ElementType.of(type), Shapes.of(type));
    List<Literal> literals =
        value instanceof Literal scalar
            ? List.of(scalar)
            : Literal.elements(dense(value, program), numbers.type().type())
                .orElseThrow(() -> Halt.unsupported("its elements are malformed"));
    if (literals.size() == 1 && numbers.size() > 1 && !isPacked(numbers, literals)) {
      Numbers scalar = numbers.at(0);
      set(scalar, 0, literals.get(0));
      return scalar.broadcast(numbers.shape());
    }
    boolean packed = isPacked(numbers, literals);
    Halt.supported(
        packed || literals.size() == numbers.size() || numbers.size() == 0,
        "its elements do not fit its type");
    for (int at = 0; at < numbers.size(); at++) {
      if (packed) {
        numbers.setBig(at, integer(literals.get(at / Byte.SIZE)).shiftRight(at % Byte.SIZE));
      } else {
        set(numbers, at, literals.get(at));
      }
    }
    return numbers;
  }

  /** Whether these are bytes that hold eight truth values each. */
  private static boolean isPacked(Numbers numbers, List<Literal> literals) {
    return numbers.type().width() == 1
        && literals.size() == (numbers.size() + 7) / Byte.SIZE
        && literals.stream().allMatch(Literal.Bits.class::isInstance);
  }

  private static Attribute.Dense dense(Attribute value, Program program) {
    if (value instanceof Attribute.Dense dense) {
      return dense;
    }
    Tokens tokens = program.tokens();
    return Resources.blobs(program).stream()
        .map(blob -> blob.range().from())
        .filter(key -> tokens.unquoted(key).equals(OpReader.word(value)))
        .map(key -> new Attribute.Dense("\"0x" + tokens.text(key + 2).substring(BLOB_HEADER)))
        .findFirst()
        .orElseThrow(() -> Halt.unsupported("the file does not hold its elements"));
  }

  private static void set(Numbers numbers, int at, Literal literal) {
    if (!numbers.type().isFloat()) {
      numbers.setBig(at, integer(literal));
    } else if (literal instanceof Literal.Real real) {
      double magnitude = real.magnitude().doubleValue();
      numbers.setReal(at, real.negative() ? -magnitude : magnitude, 0);
    } else if (literal instanceof Literal.Bits bits) {
      numbers.setReal(at, numbers.type().floats().fromBits(bits.pattern().longValue()), 0);
    } else {
      numbers.setReal(at, integer(literal).doubleValue(), 0);
    }
  }

  /** The value of an integer literal. True is 1. */
  public static BigInteger integer(Literal literal) {
    if (literal instanceof Literal.Bool truth) {
      return truth.value() ? BigInteger.ONE : BigInteger.ZERO;
    }
    return literal instanceof Literal.Bits bits
        ? bits.pattern()
        : ((Literal.Whole) literal).value();
  }
}

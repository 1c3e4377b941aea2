package dev.irreduce.parser.internal.analysis;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Literal;
import dev.irreduce.parser.Located;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.Literals;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalLong;

/** Reads the values of constant ops, and writes constants with other values. */
public final class Constants {
  private static final int MAX_DIGITS = 18;

  private Constants() {}

  /** The token of an integer or boolean that fills all of a constant, or -1. */
  public static int literalToken(Value value) {
    return integer(value).isPresent() ? firstLiteral(requireNonNull(value.producer())) : -1;
  }

  /** The literal that fills all of a constant op's result: its only value, or that of a splat. */
  public static Optional<Located<Literal>> literal(Op op) {
    return Literals.at(op.tokens(), firstLiteral(op));
  }

  /** Each dialect has its own syntax for a constant, but all give the value before the type. */
  private static int firstLiteral(Op op) {
    if (!op.has(Trait.CONSTANT)) {
      return -1;
    }
    Tokens tokens = op.tokens();
    for (int token = op.body().from();
        token < op.body().to() && !tokens.is(token, Kind.LSQUARE);
        token++) {
      if (tokens.is(token, Kind.NUMBER) || tokens.is(token, "true") || tokens.is(token, "false")) {
        return token;
      }
      if (tokens.is(token, Kind.STRING) || tokens.is(token, "dense_resource")) {
        break;
      }
    }
    return -1;
  }

  /** The value of an integer or boolean constant, or of a splat of one. */
  public static OptionalLong integer(Value value) {
    return Optional.ofNullable(value.producer())
        .flatMap(Constants::literal)
        .map(Constants::integer)
        .orElse(OptionalLong.empty());
  }

  /** The value of a decimal integer or boolean, if it is small enough that sums cannot overflow. */
  public static OptionalLong integer(Located<Literal> literal) {
    return Literals.decimal(literal.value())
        .filter(
            number ->
                !(literal.value() instanceof Literal.Real) && number.precision() <= MAX_DIGITS)
        .stream()
        .mapToLong(BigDecimal::longValue)
        .findFirst();
  }

  /** The decimal number that fills all of a constant op's result. */
  public static Optional<BigDecimal> number(Op op) {
    return literal(op)
        .map(Located::value)
        .flatMap(Literals::decimal)
        .map(BigDecimal::stripTrailingZeros);
  }

  /**
   * Rewrites an op that makes the constant one so that it makes another number. For {@code
   * arith.constant 1.0 : f32} and 5, that is {@code arith.constant 5.0 : f32}.
   *
   * @return empty if the op spells no one, or if it makes an integer and the number is none
   */
  public static Optional<String> respell(String one, String number) {
    Tokens tokens = new Tokens(one);
    Literal wanted = Attribute.parse(number) instanceof Literal literal ? literal : null;
    for (int token = 0; token < tokens.count(); token++) {
      Literal old =
          tokens.is(token, Kind.NUMBER)
              ? Literals.at(tokens, token).map(Located::value).orElse(null)
              : null;
      if (old != null
          && Literals.decimal(old)
              .filter(value -> value.compareTo(BigDecimal.ONE) == 0)
              .isPresent()) {
        // MLIR's floats need a point, so 5 becomes 5.0 and 5e3 becomes 5.0e3.
        String text =
            old instanceof Literal.Real && !(wanted instanceof Literal.Real)
                ? number.replaceFirst("\\d+", "$0.0")
                : number;
        return old instanceof Literal.Real || wanted instanceof Literal.Whole
            ? Optional.of(
                one.substring(0, tokens.start(token)) + text + one.substring(tokens.end(token)))
            : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** Whether a condition is a constant with this truth value. */
  public static boolean is(Value condition, boolean truth) {
    OptionalLong value = integer(condition);
    return value.isPresent() && (value.getAsLong() != 0) == truth;
  }

  /** How many times a counted loop runs, if its bounds are constants. */
  public static OptionalLong trips(Op loop) {
    if (!loop.has(Trait.LOOP) || loop.uses().size() < 3) {
      return OptionalLong.empty();
    }
    long[] bounds =
        loop.uses().stream().limit(3).flatMapToLong(use -> integer(use.value()).stream()).toArray();
    return bounds.length < 3 || bounds[2] <= 0
        ? OptionalLong.empty()
        : OptionalLong.of(Math.max(0, (bounds[1] - bounds[0] + bounds[2] - 1) / bounds[2]));
  }
}

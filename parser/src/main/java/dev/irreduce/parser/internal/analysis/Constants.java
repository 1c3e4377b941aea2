package dev.irreduce.parser.internal.analysis;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalLong;

/** Reads the values of constant ops. */
public final class Constants {
  private Constants() {}

  /** The token of an integer or boolean that fills all of a constant, or -1. */
  public static int literalToken(Value value) {
    Op op = value.producer();
    int token = op == null ? -1 : firstLiteral(op);
    return op != null && token >= 0 && op.tokens().text(token).matches("\\d{1,18}|true|false")
        ? token
        : -1;
  }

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
    int token = literalToken(value);
    if (token < 0) {
      return OptionalLong.empty();
    }
    Tokens tokens = requireNonNull(value.producer()).tokens();
    long size =
        tokens.is(token, Kind.NUMBER)
            ? Long.parseLong(tokens.text(token))
            : tokens.is(token, "true") ? 1 : 0;
    return OptionalLong.of(tokens.is(token - 1, "-") ? -size : size);
  }

  /** The decimal number that fills all of a constant op's result. */
  public static Optional<BigDecimal> number(Op op) {
    int token = firstLiteral(op);
    if (token < 0
        || !op.tokens().text(token).matches("\\d+(\\.\\d*([eE][+-]?\\d{1,4})?)?|true|false")) {
      return Optional.empty();
    }
    Tokens tokens = op.tokens();
    BigDecimal size =
        tokens.is(token, Kind.NUMBER)
            ? new BigDecimal(tokens.text(token))
            : tokens.is(token, "true") ? BigDecimal.ONE : BigDecimal.ZERO;
    return Optional.of((tokens.is(token - 1, "-") ? size.negate() : size).stripTrailingZeros());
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

package dev.irreduce.parser.internal.typed;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Literal;
import dev.irreduce.parser.Located;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/**
 * Reads numbers and dense literals. Single ones need no parser, so this is cheap to call on every
 * op.
 */
public final class Literals {
  /** Longer numbers are not read, since converting one takes quadratic time. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "0x(\\p{XDigit}{1,20000})|\\d{1,20000}(\\.\\d{0,20000}(?:[eE][+-]?\\d{1,4})?)?");

  private Literals() {}

  /** The literal that this token spells, with the minus sign before it, if there is one. */
  public static Optional<Located<Literal>> at(Tokens tokens, int token) {
    if (!tokens.is(token, Kind.NUMBER) && !tokens.is(token, "true") && !tokens.is(token, "false")) {
      return Optional.empty();
    }
    boolean negative = tokens.is(token, Kind.NUMBER) && tokens.is(token - 1, "-");
    Span span = tokens.span(new Range(negative ? token - 1 : token, token + 1));
    return parse(negative, tokens.text(token)).map(value -> new Located<>(value, span, List.of()));
  }

  static Optional<Literal> parse(boolean negative, String digits) {
    Matcher number = NUMBER.matcher(digits);
    if (!number.matches()) {
      boolean truth = digits.equals("true");
      return truth || digits.equals("false")
          ? Optional.of(new Literal.Bool(truth))
          : Optional.empty();
    } else if (number.group(2) != null) {
      return Optional.of(new Literal.Real(negative, new BigDecimal(digits)));
    }
    boolean hex = number.group(1) != null;
    BigInteger size = hex ? new BigInteger(number.group(1), 16) : new BigInteger(digits);
    return Optional.of(
        hex && !negative
            ? new Literal.Bits(size)
            : new Literal.Whole(negative ? size.negate() : size));
  }

  /** A small number as a float, such as {@code 1.0}, or as an integer. */
  public static Literal of(int value, boolean floating) {
    return floating
        ? new Literal.Real(value < 0, BigDecimal.valueOf(value).abs().setScale(1))
        : new Literal.Whole(BigInteger.valueOf(value));
  }

  /** The value of a decimal number, or 1 or 0 for a truth value. */
  public static Optional<BigDecimal> decimal(Literal literal) {
    if (literal instanceof Literal.Whole whole) {
      return Optional.of(new BigDecimal(whole.value()));
    } else if (literal instanceof Literal.Real real) {
      return Optional.of(real.negative() ? real.magnitude().negate() : real.magnitude());
    }
    return literal instanceof Literal.Bool truth
        ? Optional.of(truth.value() ? BigDecimal.ONE : BigDecimal.ZERO)
        : Optional.empty();
  }

  /** The {@code dense<...>} that starts at this token. Its body is neither read nor copied. */
  public static Optional<Located<Attribute.Dense>> denseAt(Tokens tokens, int token) {
    if (!tokens.is(token + 1, Kind.LESS)
        || !tokens.is(token, "dense")
        || tokens.partner(token + 1) < 0) {
      return Optional.empty();
    }
    Span body = tokens.span(tokens.inside(token + 1));
    Attribute.Dense dense =
        new Attribute.Dense(CharBuffer.wrap(tokens.text(), body.start(), body.end()));
    return Optional.of(
        new Located<>(dense, tokens.span(new Range(token, tokens.after(token + 1))), List.of()));
  }

  /** See {@link Literal#elements}. */
  public static Optional<List<Literal>> elements(String body, Type element) {
    List<Literal> found = new ArrayList<>();
    try {
      if (body.startsWith("\"0x") && body.endsWith("\"")) {
        unpack(HexFormat.of().parseHex(body, 3, body.length() - 1), element, found);
      } else {
        Tokens tokens = new Tokens(body);
        TypedParser.ElementContext all =
            TokenFeed.parser(tokens, new Range(0, tokens.count()), 0, 0).elements().element();
        if (all != null) {
          flatten(tokens, all, found);
        }
      }
      return Optional.of(List.copyOf(found));
    } catch (ParseCancellationException | IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  private static void flatten(Tokens tokens, TypedParser.ElementContext node, List<Literal> found) {
    List<Literal> own =
        node.literal().stream().map(literal -> read(tokens, literal).value()).toList();
    found.addAll(own.size() == 2 ? List.of(new Literal.Pair(own.get(0), own.get(1))) : own);
    node.element().forEach(inner -> flatten(tokens, inner, found));
  }

  static Located<Literal> read(Tokens tokens, TypedParser.LiteralContext node) {
    return at(tokens, tokens.at(node.stop.getStartIndex()))
        .orElseThrow(ParseCancellationException::new);
  }

  /** Each number takes whole bytes, the least significant first. */
  private static void unpack(byte[] bytes, Type element, List<Literal> found) {
    Type scalar = element instanceof Type.ComplexType complex ? complex.element() : element;
    int width =
        scalar instanceof Type.IntegerType integer
            ? integer.width()
            : scalar instanceof Type.FloatType floating
                ? floating.width()
                : scalar instanceof Type.IndexType ? Long.SIZE : 0;
    int size = (width + 7) / 8;
    int stride = element instanceof Type.ComplexType ? 2 * size : size;
    if (size == 0 || bytes.length % stride != 0) {
      throw new ParseCancellationException();
    }
    for (int at = 0; at < bytes.length; at += stride) {
      Literal first = bits(bytes, at, size);
      found.add(stride == size ? first : new Literal.Pair(first, bits(bytes, at + size, size)));
    }
  }

  private static Literal bits(byte[] bytes, int from, int size) {
    byte[] reversed = new byte[size];
    for (int i = 0; i < size; i++) {
      reversed[i] = bytes[from + size - 1 - i];
    }
    return new Literal.Bits(new BigInteger(1, reversed));
  }
}

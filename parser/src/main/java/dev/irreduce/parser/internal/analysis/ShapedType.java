package dev.irreduce.parser.internal.analysis;

import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.Located;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.typed.TypedReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The text of each part of a type such as {@code tensor<4x?xf32, #layout>}, for code that copies or
 * compares parts as the file spells them.
 *
 * @param rest what follows the element type, from its comma on
 */
public record ShapedType(String name, List<String> dimensions, String element, String rest) {
  /** Takes apart any {@code name<...>}. Without dimensions, its first parameter is the element. */
  public static Optional<ShapedType> parse(String text) {
    int open = text.indexOf('<');
    Located<Type> type = open < 0 ? null : TypedReader.type(text);
    if (type == null
        || type.value() instanceof Type.Opaque
        || type.value() instanceof Type.FunctionType) {
      return Optional.empty();
    }
    List<String> dimensions = new ArrayList<>();
    int close = type.span().end() - 1;
    Span element = new Span(close, close);
    for (Located<?> part : type.parts()) {
      if (!(part.value() instanceof Type.Dimension)) {
        element = part.span();
        break;
      }
      dimensions.add(text.substring(part.span().start(), part.span().end() - 1).strip());
    }
    return Optional.of(
        new ShapedType(
            text.substring(0, open).strip(),
            dimensions,
            text.substring(element.start(), element.end()),
            text.substring(element.end(), close)));
  }

  public ShapedType withElement(String other) {
    return new ShapedType(name, dimensions, other, rest);
  }

  public String text() {
    return name
        + "<"
        + dimensions.stream().map(size -> size + "x").collect(joining())
        + element
        + rest
        + ">";
  }
}

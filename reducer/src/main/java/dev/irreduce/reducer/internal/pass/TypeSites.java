package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.Located;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.Literals;
import dev.irreduce.parser.internal.typed.TypedReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A type with parameters, and all the places where a program spells it in the same way.
 *
 * @param type as read from the first place
 */
record TypeSites(Tokens tokens, Located<Type> type, List<Range> places) {
  private static final Set<String> BUILTIN =
      Set.of("tensor", "memref", "vector", "tuple", "complex");

  /** One for each spelling, in the order of the text. Types inside others are included. */
  static List<TypeSites> of(Program program) {
    Tokens tokens = program.tokens();
    Map<String, List<Range>> byText = new LinkedHashMap<>();
    for (int token = 0; token < tokens.count(); token++) {
      if (tokens.is(token + 1, Kind.LESS)
          && tokens.partner(token + 1) > 0
          && (tokens.is(token, Kind.BANG)
              || BUILTIN.contains(tokens.text(token))
              || program.facts().has(FactTable.Word.BARE_TYPE, tokens.text(token)))) {
        Range range = new Range(token, tokens.after(token + 1));
        byText.computeIfAbsent(tokens.text(range), text -> new ArrayList<>()).add(range);
      }
    }
    return byText.values().stream()
        .map(places -> new TypeSites(tokens, TypedReader.type(tokens, places.get(0)), places))
        .toList();
  }

  boolean is(Type.Container container) {
    return type.value() instanceof Type.Shaped shaped && shaped.container() == container;
  }

  /** The type's own dimensions. An unranked type has none. */
  List<Located<Type.Dimension>> dimensions() {
    return type.parts().stream()
        .flatMap(part -> part.as(Type.Dimension.class))
        .takeWhile(dimension -> !dimension.value().equals(Type.Dimension.UNRANKED))
        .toList();
  }

  /** Where a part of the type stands in one of the places. */
  Span spanOf(Located<?> part, Range place) {
    int shift = tokens.start(place.from()) - type.span().start();
    return new Span(part.span().start() + shift, part.span().end() + shift);
  }

  /**
   * Whether this is the type of a literal that lists its elements, so that its shape cannot change.
   * The forms are {@code dense<[1, 2]> : TYPE} and {@code TYPE = dense<[1, 2]>}.
   */
  boolean isPinned(Range place) {
    int before = tokens.is(place.from() - 1, Kind.COLON) ? tokens.partner(place.from() - 2) : -1;
    int dense = before > 0 ? before - 1 : tokens.is(place.to(), Kind.EQUALS) ? place.to() + 1 : -1;
    return Literals.denseAt(tokens, dense)
        .filter(literal -> literal.value().listsElements())
        .isPresent();
  }
}

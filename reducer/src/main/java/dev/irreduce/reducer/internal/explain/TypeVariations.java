package dev.irreduce.reducer.internal.explain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Literal;
import dev.irreduce.parser.Located;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Alternative;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.Literals;
import dev.irreduce.reducer.internal.explain.Variation.Topic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;

/**
 * Varies element types, the parameters of types, and whether a value is a scalar. All places that
 * spell a type change together, since ops demand that their types agree.
 */
final class TypeVariations {
  private static final List<String> FOR_INTEGERS =
      List.of("i32", "i64", "index", "i8", "i1", "f32", "i16", "ui32");
  private static final List<String> FOR_FLOATS = List.of("f32", "f64", "i32", "f16", "bf16", "i8");
  private static final List<String> CONTAINERS =
      List.of("vector<4x%s>", "tensor<4x%s>", "vector<[4]x%s>", "tensor<?x%s>", "vector<%s>");

  private final Variations into;
  private final Tokens tokens;
  private final List<Located<Type>> types;

  private TypeVariations(Variations into) {
    this.into = into;
    tokens = into.tokens;
    types = SpelledTypes.in(into.program);
  }

  static void addTo(Variations into) {
    TypeVariations maker = new TypeVariations(into);
    SpelledTypes.byText(into.tokens, maker.types.stream())
        .forEach(
            (text, places) -> {
              if (bitsOf(places.get(0).value()) > 0) {
                maker.otherScalars(text, places);
                maker.containers(text, places);
              } else {
                maker.relatives(text, places);
              }
            });
    maker.parameters();
  }

  /** The width of a scalar type; 0 for any other. */
  private static int bitsOf(Type type) {
    if (type instanceof Type.IntegerType integer) {
      return integer.width();
    }
    if (type instanceof Type.FloatType real) {
      return real.width();
    }
    return type instanceof Type.IndexType ? Long.SIZE : 0;
  }

  private void otherScalars(String text, List<Located<Type>> places) {
    Topic topic = new Topic("The type " + Variations.quote(text), 0, 0.5);
    Type old = places.get(0).value();
    for (String other : old instanceof Type.FloatType ? FOR_FLOATS : FOR_INTEGERS) {
      Type type = Type.parse(other);
      List<Change> changes = new ArrayList<>(SpelledTypes.replacing(places, other));
      boolean floating = type instanceof Type.FloatType;
      if (floating != old instanceof Type.FloatType) {
        for (Located<Literal> literal : constantsAt(places)) {
          Literals.decimal(literal.value())
              .map(number -> Literals.of(number.intValue(), floating).text())
              .ifPresent(number -> changes.add(Change.replace(literal.span(), number)));
        }
      }
      // A length in bytes may have to grow and shrink with the type.
      double factor = (double) bitsOf(type) / bitsOf(old);
      into.add(
          topic,
          "with " + Variations.quote(other),
          other,
          changes,
          (next, verdict) -> {
            if (verdict == Verdict.DISAPPEARS) {
              OperandVariations.scaleConstants(next, factor);
            }
          });
    }
  }

  /** The numbers of the constant ops that hold one of these places. */
  private List<Located<Literal>> constantsAt(List<Located<Type>> places) {
    return places.stream()
        .flatMap(place -> into.program.opAt(place.span().start()).stream())
        .distinct()
        .flatMap(op -> Constants.literal(op).stream())
        .toList();
  }

  private void containers(String text, List<Located<Type>> places) {
    List<Located<Type>> bare =
        places.stream()
            .filter(place -> types.stream().noneMatch(outer -> SpelledTypes.encloses(outer, place)))
            .toList();
    Topic topic = new Topic("The scalars of type " + Variations.quote(text), 0.2, 0.8);
    for (String container : CONTAINERS) {
      String type = container.replace("%s", text);
      List<Change> changes = new ArrayList<>(SpelledTypes.replacing(bare, type));
      for (Located<Literal> literal : constantsAt(bare)) {
        changes.add(Change.replace(literal.span(), "dense<" + tokens.text(literal.span()) + ">"));
      }
      into.add(topic, "with " + Variations.quote(type), changes);
    }
  }

  /** The types that the facts offer for this one, and for a dialect's type, the one inside it. */
  private void relatives(String text, List<Located<Type>> places) {
    Topic topic = new Topic("The type " + Variations.quote(text), 0.1, 0.75);
    Located<Type> type = places.get(0);
    List<String> others = new ArrayList<>();
    for (Alternative alternative : into.repertoire.alternatives(Alternative.Aspect.TYPE)) {
      Matcher match = alternative.pattern().matcher(text);
      if (match.matches()) {
        String other = alternative.text();
        for (int group = match.groupCount(); group > 0; group--) {
          other = other.replace("$" + group, requireNonNullElse(match.group(group), ""));
        }
        others.add(other);
      }
    }
    if (!(type.value() instanceof Type.Shaped)) {
      types.stream()
          .filter(inner -> SpelledTypes.encloses(type, inner))
          .findFirst()
          .ifPresent(inner -> others.add(Math.min(1, others.size()), tokens.text(inner.span())));
    }
    others.forEach(
        other ->
            into.add(
                topic, "with " + Variations.quote(other), SpelledTypes.replacing(places, other)));
  }

  /** Layouts, memory spaces and the like. Each changes in all the types that have it. */
  private void parameters() {
    Map<String, List<Span>> places = new LinkedHashMap<>();
    Map<String, List<Change>> removals = new LinkedHashMap<>();
    for (Located<Type> type : types) {
      List<Located<?>> parts = type.parts();
      for (int i = 0; i < parts.size(); i++) {
        Located<?> part = parts.get(i);
        if (part.value() instanceof Attribute && !(part.value() instanceof Type)) {
          String text = tokens.text(part.span());
          places.computeIfAbsent(text, key -> new ArrayList<>()).add(part.span());
          List<Change> removal = removals.computeIfAbsent(text, key -> new ArrayList<>());
          if (i > 0) {
            removal.add(Change.delete(new Span(parts.get(i - 1).span().end(), part.span().end())));
          }
        }
      }
    }
    places.forEach(
        (text, spans) -> {
          Topic topic = new Topic("The parameter " + Variations.quote(text) + " in types", 0, 0.7);
          into.add(topic, "without it", requireNonNull(removals.get(text)));
          if (Attribute.parse(text) instanceof Literal literal) {
            for (String other : LiteralVariations.othersFor(literal)) {
              into.add(
                  topic,
                  "with " + Variations.quote(other),
                  spans.stream().map(span -> Change.replace(span, other)).toList());
            }
          }
        });
  }
}

package dev.irreduce.reducer.internal.explain;

import dev.irreduce.parser.Literal;
import dev.irreduce.parser.Located;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Alias;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import dev.irreduce.parser.internal.typed.Literals;
import dev.irreduce.reducer.internal.explain.Variation.Topic;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Varies the numbers and truth values in constants, attributes, subscripts and aliases. */
final class LiteralVariations {
  /** A constant with more elements than this is not written out. */
  private static final int MOST_ELEMENTS = 64;

  private LiteralVariations() {}

  static void addTo(Variations into) {
    BitSet inTypes = new BitSet();
    SpelledTypes.in(into.program)
        .forEach(type -> inTypes.set(type.span().start(), type.span().end()));
    for (Op op : into.program.ops()) {
      IntArrayList own = new IntArrayList();
      op.forEachOwnToken(own::add);
      own.removeIf(token -> inTypes.get(into.tokens.start(token)));
      for (DictionaryEntry entry : new Header(op).entries()) {
        if (Header.SEGMENT_SIZES.contains(entry.key())) {
          own.removeIf(entry.valueRange()::contains);
        }
      }
      vary(into, own.toArray(), into.nameOf(op), op.has(Trait.CONSTANT) ? 0 : 0.3);
      own.select(token -> into.tokens.is(token, "dense_resource"))
          .forEach(token -> inlineResource(into, op, token));
    }
    for (Alias alias : into.program.aliases()) {
      if (!into.tokens.isLocation(alias.value().from())) {
        int[] tokens =
            IntStream.range(alias.value().from(), alias.value().to())
                .filter(token -> !inTypes.get(into.tokens.start(token)))
                .toArray();
        vary(into, tokens, Variations.quote(alias.name()), 0.8);
      }
    }
    addUnevenElements(into);
  }

  private static void vary(Variations into, int[] own, String owner, double firstDelay) {
    Tokens tokens = into.tokens;
    int[] places = IntStream.of(own).filter(at -> Literals.at(tokens, at).isPresent()).toArray();
    for (int i = 0; i < places.length; i++) {
      int token = places[i];
      Located<Literal> literal = Literals.at(tokens, token).orElseThrow();
      String text = Variations.quote(tokens.text(literal.span()));
      boolean named = tokens.is(token - 1, Kind.EQUALS) && tokens.is(token - 2, Kind.WORD);
      String key = named ? tokens.text(token - 2) : "";
      String subject =
          named
              ? "The attribute " + Variations.quote(key) + " of " + owner
              : (places.length > 1 ? "Literal " + i : "The value")
                  + " of "
                  + owner
                  + " ("
                  + text
                  + ")";
      // The later numbers of a long list are less likely to tell anything new.
      Topic topic = new Topic(subject, firstDelay + 0.4 * i, 0.7);
      for (String other : othersFor(literal.value())) {
        into.add(
            topic,
            "with " + Variations.quote(named ? key + " = " + other : other),
            Change.replace(literal.span(), other));
      }
    }
  }

  /** The values that compilers treat specially, and some near this one that they do not. */
  static List<String> othersFor(Literal literal) {
    if (literal instanceof Literal.Bool truth) {
      return List.of(Boolean.toString(!truth.value()));
    }
    BigDecimal number = Literals.decimal(literal).orElse(null);
    if (number == null) {
      // Bits in hexadecimal may be those of a float or of an integer.
      return List.of("1.0", "1");
    }
    return Stream.of(
            BigDecimal.ZERO,
            BigDecimal.ONE,
            number.add(number),
            BigDecimal.valueOf(-3),
            number.add(BigDecimal.ONE),
            BigDecimal.valueOf(7))
        .filter(other -> other.compareTo(number) != 0)
        .map(other -> spell(other, literal))
        .distinct()
        .toList();
  }

  private static String spell(BigDecimal number, Literal like) {
    return like instanceof Literal.Real
        ? Double.toString(number.doubleValue())
        : number.toPlainString();
  }

  /** Gives each constant whose elements are all the same a last element that differs. */
  static void addUnevenElements(Variations into) {
    for (Op op : into.program.ops()) {
      Located<Literal> literal = Constants.literal(op).orElse(null);
      if (literal == null
          || op.results().size() != 1
          || !(into.typeOf(op.results().get(0)).map(ValueType::parsed).orElse(null)
              instanceof Type.Shaped type)) {
        continue;
      }
      List<Long> sizes = type.dimensions().stream().map(Type.Dimension::size).toList();
      double count =
          sizes.stream().mapToDouble(size -> Math.max(size, 0)).reduce(1, (a, b) -> a * b);
      if (count >= 2 && count <= MOST_ELEMENTS) {
        String same = into.tokens.text(literal.span());
        List<String> others = othersFor(literal.value());
        String elements = nested(sizes, same, others.get(others.size() - 1));
        into.add(
            new Topic("The elements of " + into.nameOf(op), 0.3, 1),
            "with the unequal " + Variations.quote(elements),
            Change.replace(literal.span(), elements));
      }
    }
  }

  /** For the sizes 2 and 2, this gives {@code [[same, same], [same, last]]}. */
  private static String nested(List<Long> sizes, String same, String last) {
    if (sizes.isEmpty()) {
      return last;
    }
    List<Long> inner = sizes.subList(1, sizes.size());
    return "["
        + (nested(inner, same, same) + ", ").repeat(sizes.get(0).intValue() - 1)
        + nested(inner, same, last)
        + "]";
  }

  private static void inlineResource(Variations into, Op op, int token) {
    Span resource = into.tokens.span(new Range(token, into.tokens.after(token + 1)));
    Topic topic = new Topic("The `dense_resource` of " + into.nameOf(op), 0, 1);
    for (String splat : List.of("dense<1.0>", "dense<1>")) {
      into.add(
          topic,
          "with " + Variations.quote(splat),
          "a splat",
          List.of(Change.replace(resource, splat)),
          Variation.NO_SEQUEL);
    }
  }
}

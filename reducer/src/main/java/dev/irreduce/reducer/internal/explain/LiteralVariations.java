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
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import dev.irreduce.parser.internal.typed.Literals;
import dev.irreduce.reducer.internal.explain.Variation.Topic;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.list.primitive.IntInterval;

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
      own.select(token -> into.tokens.is(token, "dense_resource"))
          .forEach(token -> inlineResource(into, op, token));
      if (op.has(Trait.CONSTANT)) {
        vary(into, own, "The value of " + into.nameOf(op), 0);
        continue;
      }
      for (DictionaryEntry entry : new Header(op).entries()) {
        if (!Header.SEGMENT_SIZES.contains(entry.key())) {
          IntList inEntry = own.select(entry.valueRange()::contains);
          vary(into, inEntry, AttributeVariations.subjectOf(into, op, entry), 0.3);
        }
        own.removeIf(entry.valueRange()::contains);
      }
      vary(into, own, "The numbers in " + into.nameOf(op), 0.3);
    }
    for (Alias alias : into.program.aliases()) {
      if (!into.tokens.isLocation(alias.value().from())) {
        IntList own =
            IntInterval.fromTo(alias.range().from(), alias.range().to() - 1)
                .reject(token -> inTypes.get(into.tokens.start(token)));
        vary(into, own, "The alias " + Variations.quote(alias.name()), 0.8);
      }
    }
    addUnevenElements(into);
  }

  private static void vary(Variations into, IntList own, String subject, double firstDelay) {
    Tokens tokens = into.tokens;
    IntList places = own.select(token -> Literals.at(tokens, token).isPresent());
    for (int i = 0; i < places.size(); i++) {
      Located<Literal> literal = Literals.at(tokens, places.get(i)).orElseThrow();
      // The later numbers of a long list are less likely to tell anything new.
      Topic topic = new Topic(subject, firstDelay + 0.4 * i, 0.7);
      String place =
          " for "
              + Variations.quote(tokens.text(literal.span()))
              + (places.size() > 1 ? " at position " + i : "");
      for (String other : othersFor(literal.value())) {
        into.add(
            topic,
            "with " + Variations.quote(other) + place,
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

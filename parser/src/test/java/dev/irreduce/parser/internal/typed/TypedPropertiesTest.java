package dev.irreduce.parser.internal.typed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.Affine;
import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Attribute.AffineMap;
import dev.irreduce.parser.Attribute.Array;
import dev.irreduce.parser.Attribute.AttributeAlias;
import dev.irreduce.parser.Attribute.CallSite;
import dev.irreduce.parser.Attribute.Dense;
import dev.irreduce.parser.Attribute.DenseArray;
import dev.irreduce.parser.Attribute.DialectAttribute;
import dev.irreduce.parser.Attribute.Dictionary;
import dev.irreduce.parser.Attribute.FilePlace;
import dev.irreduce.parser.Attribute.FusedPlace;
import dev.irreduce.parser.Attribute.Keyed;
import dev.irreduce.parser.Attribute.Location;
import dev.irreduce.parser.Attribute.NamedPlace;
import dev.irreduce.parser.Attribute.Place;
import dev.irreduce.parser.Attribute.Quoted;
import dev.irreduce.parser.Attribute.SymbolRef;
import dev.irreduce.parser.Attribute.Typed;
import dev.irreduce.parser.Attribute.Unit;
import dev.irreduce.parser.Attribute.UnknownPlace;
import dev.irreduce.parser.Literal;
import dev.irreduce.parser.Located;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.Type.ComplexType;
import dev.irreduce.parser.Type.Container;
import dev.irreduce.parser.Type.DialectType;
import dev.irreduce.parser.Type.Dimension;
import dev.irreduce.parser.Type.FloatType;
import dev.irreduce.parser.Type.FunctionType;
import dev.irreduce.parser.Type.IndexType;
import dev.irreduce.parser.Type.IntegerType;
import dev.irreduce.parser.Type.Shaped;
import dev.irreduce.parser.Type.TupleType;
import dev.irreduce.parser.Type.TypeAlias;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Laws of the reader and the writer, on generated values. */
class TypedPropertiesTest {
  @Property(seed = "1", tries = 300)
  void aWrittenValueReadsBack(@ForAll("attributes") Attribute value) {
    assertThat(Attribute.parse(value.text())).isEqualTo(value);
  }

  @Property(seed = "2", tries = 150)
  void eachPartIsSpelledWhereItsSpanSays(@ForAll("attributes") Attribute value) {
    String text = value.text();
    assertThat(TypedReader.attribute(text).all(Attribute.class))
        .isNotEmpty()
        .allSatisfy(
            part ->
                assertThat(text.substring(part.span().start(), part.span().end()))
                    .isEqualTo(part.value().text()));
  }

  @Property(seed = "3", tries = 1500)
  void anyTextGivesPartsThatLieInsideIt(@ForAll("scraps") String text) {
    for (Located<?> read : List.of(TypedReader.attribute(text), TypedReader.type(text))) {
      assertThat(read.all(Attribute.class))
          .isNotEmpty()
          .allSatisfy(
              part -> {
                assertThat(part.span().end()).isBetween(read.span().start(), read.span().end());
                assertThat(part.value().text()).isNotNull();
              });
    }
  }

  @Provide
  Arbitrary<String> scraps() {
    Arbitrary<String> words =
        Arbitraries.of(
            "4x", "?x", "4xf32", "i1", ",", ":", "=", "-", "1", "x", " ", "->", "\"s\"", "#a", "@f",
            "<", ")", "dense", "loc", "array", "at", "//");
    return Arbitraries.recursive(
        () -> words,
        inner ->
            Combinators.combine(
                    Arbitraries.of(
                        "|",
                        "tensor<|>",
                        "!d.t<|>",
                        "tuple<|>",
                        "complex<|>",
                        "#a.b<|>",
                        "(|)",
                        "[|]",
                        "{|}"),
                    Arbitraries.oneOf(words, inner).list().ofMaxSize(4))
                .as((brackets, parts) -> brackets.replace("|", String.join("", parts))),
        0,
        3);
  }

  @Provide
  Arbitrary<Attribute> attributes() {
    Arbitrary<String> names = Arbitraries.of("a", "b.c", "two words", "dense");
    Arbitrary<Attribute> leaves =
        Arbitraries.oneOf(
            List.of(
                literals(),
                types(),
                names.map(Quoted::new),
                Arbitraries.just(new Unit()),
                few(names, 1).map(SymbolRef::new),
                Combinators.combine(literals(), types()).as(Typed::new),
                few(literals(), 0).map(items -> new DenseArray(new IndexType(), items)),
                literals().map(literal -> new Dense(literal.text())),
                few(expressions(), 0)
                    .map(
                        results ->
                            new AffineMap(
                                new Affine.Variables(List.of("i"), List.of("n")), results)),
                places().map(Location::new)));
    return Arbitraries.recursive(
        () -> leaves,
        inner ->
            Arbitraries.oneOf(
                List.of(
                    few(inner, 0).map(Array::new),
                    few(Combinators.combine(names, inner).as(Keyed::new), 0).map(Dictionary::new),
                    few(inner, 0).map(parameters -> new DialectAttribute("#d.a", parameters)))),
        0,
        2);
  }

  private static Arbitrary<Literal> literals() {
    Arbitrary<BigInteger> sizes =
        Arbitraries.bigIntegers().between(BigInteger.ZERO, BigInteger.TEN.pow(40));
    Arbitrary<Boolean> truths = Arbitraries.of(false, true);
    return Arbitraries.oneOf(
        List.of(
            Arbitraries.bigIntegers().map(Literal.Whole::new),
            truths.map(Literal.Bool::new),
            sizes.map(Literal.Bits::new),
            Combinators.combine(truths, sizes, Arbitraries.integers().between(-400, 400))
                .as(
                    (negative, digits, scale) ->
                        new Literal.Real(negative, new BigDecimal(digits, scale)))));
  }

  private static Arbitrary<Type> types() {
    Arbitrary<Type> scalars =
        Arbitraries.oneOf(
            List.of(
                Combinators.combine(
                        Arbitraries.of("i", "si", "ui"), Arbitraries.integers().between(0, 999))
                    .as(IntegerType::new),
                Arbitraries.of(new IndexType(), new FloatType("bf16", 16), new TypeAlias("!t"))));
    Arbitrary<List<Dimension>> shapes =
        few(
            Arbitraries.oneOf(
                Arbitraries.of(Dimension.DYNAMIC, Dimension.UNRANKED),
                Combinators.combine(
                        Arbitraries.longs().between(0, 1L << 40), Arbitraries.of(false, true))
                    .as(Dimension::new)),
            0);
    Arbitrary<Optional<Attribute>> layouts =
        Arbitraries.<Attribute>just(new AttributeAlias("#layout")).optional(0.5);
    return Arbitraries.recursive(
        () -> scalars,
        inner ->
            Arbitraries.oneOf(
                List.of(
                    inner.map(ComplexType::new),
                    few(inner, 0).map(TupleType::new),
                    Combinators.combine(few(inner, 0), few(inner, 0)).as(FunctionType::new),
                    Combinators.combine(Arbitraries.of(Container.class), shapes, inner, layouts)
                        .as(
                            (container, shape, element, layout) ->
                                new Shaped(container, shape, element, layout, Optional.empty())),
                    Combinators.combine(shapes, few(inner, 1))
                        .as(
                            (shape, parameters) ->
                                new DialectType("!d.t", shape, List.copyOf(parameters))))),
        0,
        3);
  }

  private static Arbitrary<Affine> expressions() {
    return Arbitraries.<Affine>recursive(
        () -> Arbitraries.of(new Affine.Variable("i"), new Affine.Constant(BigInteger.TWO)),
        inner ->
            Arbitraries.oneOf(
                List.of(
                    inner,
                    inner.map(Affine.Negation::new),
                    Combinators.combine(
                            inner, Arbitraries.of("+", "-", "*", "mod", "ceildiv"), inner)
                        .as(Affine.Binary::new))),
        0,
        3);
  }

  private static Arbitrary<Place> places() {
    return Arbitraries.<Place>recursive(
        () ->
            Arbitraries.of(
                new UnknownPlace(),
                new AttributeAlias("#loc"),
                new FilePlace("f", 1, 2, 1, 2),
                new FilePlace("f", 1, 2, 3, 4)),
        inner ->
            Arbitraries.oneOf(
                List.of(
                    inner.optional().map(place -> new NamedPlace("name", place)),
                    Combinators.combine(inner, inner).as(CallSite::new),
                    few(inner, 0).map(places -> new FusedPlace(Optional.empty(), places)))),
        0,
        2);
  }

  private static <T> Arbitrary<List<T>> few(Arbitrary<T> items, int least) {
    return items.list().ofMinSize(least).ofMaxSize(3);
  }
}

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
import dev.irreduce.parser.Attribute.IntegerSet;
import dev.irreduce.parser.Attribute.Keyed;
import dev.irreduce.parser.Attribute.Keyword;
import dev.irreduce.parser.Attribute.Location;
import dev.irreduce.parser.Attribute.NamedPlace;
import dev.irreduce.parser.Attribute.Place;
import dev.irreduce.parser.Attribute.Quoted;
import dev.irreduce.parser.Attribute.SymbolRef;
import dev.irreduce.parser.Attribute.Typed;
import dev.irreduce.parser.Attribute.Unit;
import dev.irreduce.parser.Attribute.UnknownPlace;
import dev.irreduce.parser.Change;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Literal;
import dev.irreduce.parser.Op;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.Type.ComplexType;
import dev.irreduce.parser.Type.Container;
import dev.irreduce.parser.Type.DialectType;
import dev.irreduce.parser.Type.Dimension;
import dev.irreduce.parser.Type.FloatType;
import dev.irreduce.parser.Type.FunctionType;
import dev.irreduce.parser.Type.IndexType;
import dev.irreduce.parser.Type.IntegerType;
import dev.irreduce.parser.Type.Opaque;
import dev.irreduce.parser.Type.Shaped;
import dev.irreduce.parser.Type.TupleType;
import dev.irreduce.parser.Type.TypeAlias;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads each form of the grammar, and compares the whole value. */
class TypedReaderTest {
  private static final Type I32 = new IntegerType("i", 32);
  private static final Type F32 = new FloatType("f32", 32);

  private static Literal whole(long value) {
    return new Literal.Whole(BigInteger.valueOf(value));
  }

  private static Literal bits(long value) {
    return new Literal.Bits(BigInteger.valueOf(value));
  }

  private static Dimension size(long size) {
    return new Dimension(size, false);
  }

  private static Affine variable(String name) {
    return new Affine.Variable(name);
  }

  private static Affine constant(long value) {
    return new Affine.Constant(BigInteger.valueOf(value));
  }

  private static void reads(String text, Attribute expected) {
    assertThat(Attribute.parse(text)).isEqualTo(expected);
    assertThat(expected.text()).isEqualTo(text);
  }

  @Test
  void builtinTypes() {
    reads("ui8", new IntegerType("ui", 8));
    reads("f8E4M3FN", new FloatType("f8E4M3FN", 8));
    reads(
        "tuple<index, complex<f32>>",
        new TupleType(List.of(new IndexType(), new ComplexType(F32))));
    reads("(i32, !t) -> ()", new FunctionType(List.of(I32, new TypeAlias("!t")), List.of()));
    assertThat(Type.parse("none")).isEqualTo(new DialectType("none", List.of(), List.of()));
  }

  @Test
  void shapes() {
    reads(
        "vector<0x[4]xf32>",
        new Shaped(
            Container.VECTOR,
            List.of(size(0), new Dimension(4, true)),
            F32,
            Optional.empty(),
            Optional.empty()));
    reads(
        "tensor<?x8xi32, #enc>",
        new Shaped(
            Container.TENSOR,
            List.of(Dimension.DYNAMIC, size(8)),
            I32,
            Optional.of(new AttributeAlias("#enc")),
            Optional.empty()));
    reads(
        "memref<*xf32, 3>",
        new Shaped(
            Container.MEMREF,
            List.of(Dimension.UNRANKED),
            F32,
            Optional.empty(),
            Optional.of(whole(3))));
    reads(
        "memref<f32, strided<[], offset: ?>, 1>",
        new Shaped(
            Container.MEMREF,
            List.of(),
            F32,
            Optional.of(
                new DialectAttribute(
                    "strided", List.of(new Array(List.of()), new Opaque("offset: ?")))),
            Optional.of(whole(1))));
    assertThat(Type.parse("tensor < 4 x ? x f32 >")).isEqualTo(Type.parse("tensor<4x?xf32>"));
  }

  @Test
  void dialectTypes() {
    reads(
        "!fir.ref<!fir.array<?xf32>>",
        new DialectType(
            "!fir.ref",
            List.of(),
            List.of(new DialectType("!fir.array", List.of(Dimension.DYNAMIC), List.of(F32)))));
    reads(
        "!d.t<2xi32, mutable, n = 1>",
        new DialectType(
            "!d.t",
            List.of(size(2)),
            List.of(I32, new Keyword("mutable"), new Keyed("n", whole(1)))));
    reads(
        "!fir.type<t{a:i32}>",
        new DialectType("!fir.type", List.of(), List.of(new Opaque("t{a:i32}"))));
  }

  @Test
  void attributes() {
    reads("-3 : i32", new Typed(whole(-3), I32));
    reads(
        "[true, \"é\\0A\", unit]",
        new Array(List.of(new Literal.Bool(true), new Quoted("é\\0A"), new Unit())));
    reads("array<i32: 1, -2>", new DenseArray(I32, List.of(whole(1), whole(-2))));
    reads("@a::@\"b c\"", new SymbolRef(List.of("a", "b c")));
    reads("dense<[1, 2]> : !t", new Typed(new Dense("[1, 2]"), new TypeAlias("!t")));
    reads("#a.b<fast>", new DialectAttribute("#a.b", List.of(new Keyword("fast"))));
    assertThat(Attribute.parse("{dense = i32, \"x y\"}"))
        .isEqualTo(new Dictionary(List.of(new Keyed("dense", I32), new Keyed("x y", new Unit()))));
  }

  @Test
  void affineMapsAndSets() {
    Affine.Variables names = new Affine.Variables(List.of("i"), List.of("n"));
    Affine sum = new Affine.Binary(new Affine.Negation(variable("i")), "+", variable("n"));
    reads(
        "affine_map<(i)[n] -> (i - (-i + n) mod 2)>",
        new AffineMap(
            names,
            List.of(
                new Affine.Binary(
                    variable("i"), "-", new Affine.Binary(sum, "mod", constant(2))))));
    reads(
        "affine_set<(i)[n] : (-i + n >= 0, i == 1)>",
        new IntegerSet(
            names,
            List.of(
                new Affine.Binary(sum, ">=", constant(0)),
                new Affine.Binary(variable("i"), "==", constant(1)))));
  }

  @Test
  void locations() {
    Place call = new CallSite(new FilePlace("a.py", 1, 2, 1, 2), new AttributeAlias("#loc1"));
    reads(
        "loc(fused<1>[callsite(\"a.py\":1:2 at #loc1), \"x\"(unknown)])",
        new Location(
            new FusedPlace(
                Optional.of(whole(1)),
                List.of(call, new NamedPlace("x", Optional.of(new UnknownPlace()))))));
    assertThat(Attribute.parse("loc(\"a\":3:4 to :9)"))
        .isEqualTo(new Location(new FilePlace("a", 3, 4, 3, 9)));
  }

  @Test
  void numbersAreExact() {
    reads("340282366920938463463374607431768211456", new Literal.Whole(BigInteger.TWO.pow(128)));
    reads("-0.0", new Literal.Real(true, new BigDecimal("0.0")));
    reads("0x7FC00000 : f32", new Typed(bits(0x7fc00000), F32));
    assertThat(Attribute.parse("1.000000e-01"))
        .isEqualTo(new Literal.Real(false, new BigDecimal("0.1000000")));
    assertThat(
            Stream.of(0x3c00, 0xc100, 0x0001, 0x8000, 0xfc00, 0x7e00)
                .map(
                    half ->
                        ((Literal.Bits) bits(half))
                            .toDouble(new FloatType("f16", 16))
                            .orElseThrow()))
        .containsExactly(1.0, -2.5, 0x1p-24, -0.0, Double.NEGATIVE_INFINITY, Double.NaN);
    assertThat(((Literal.Bits) bits(0x3fc0)).toDouble(new FloatType("bf16", 16))).contains(1.5);
  }

  @Test
  void elementsAreReadOnRequest() {
    assertThat(Literal.elements(new Dense("[[1, -2], [0x3, 4]]"), I32))
        .contains(List.of(whole(1), whole(-2), bits(3), whole(4)));
    assertThat(Literal.elements(new Dense("(1, 2)"), new ComplexType(I32)))
        .contains(List.of(new Literal.Pair(whole(1), whole(2))));
    assertThat(Literal.elements(new Dense("\"0x0000803FFFFFFFFF\""), F32))
        .contains(List.of(bits(0x3f800000), bits(0xffffffffL)));
    assertThat(Literal.elements(new Dense(""), I32)).contains(List.of());
    for (String malformed :
        List.of(
            "\"0x000\"",
            "\"0x00\"",
            "\"0x\"z\"",
            "[1,",
            "\"word\"",
            "[".repeat(10_000) + "]".repeat(10_000))) {
      assertThat(Literal.elements(new Dense(malformed), I32)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "tensor<4xf32",
        "i32 i32",
        "(i32)",
        "[1,]",
        "1z",
        "loc(nowhere)",
        "affine_map<(i) -> (i plus 1)>",
        "loc(\"a\":99999999999:1)",
        "\"open",
        "%v"
      })
  void malformedTextIsOpaque(String text) {
    assertThat(Attribute.parse(text)).isEqualTo(new Opaque(text));
    assertThat(Type.parse(text)).isEqualTo(new Opaque(text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[|]",
        "tuple<|>",
        "!d.t<|>",
        "!d.t<x |>",
        "(|) -> i1",
        "{a = |}",
        "!d.t<[|, 1z]>"
      })
  void deepNestingPrintsBackWithoutOverflow(String brackets) {
    String[] sides = brackets.split("\\|", -1);
    String text = sides[0].repeat(10_000) + "i1" + sides[1].repeat(10_000);
    assertThat(Attribute.parse(text).text()).isEqualTo(text);
  }

  @Test
  void aLongAffineExpressionIsOpaque() {
    String text = "affine_map<(i) -> (" + "-".repeat(10_000) + "i)>";
    assertThat(Attribute.parse(text)).isEqualTo(new Opaque(text));
  }

  @Test
  void aNestedTypeIsEditedWhereItStands() {
    String text =
        "// é\n\"d.op\"() : () -> !fir.ref< !fir.type<t{a:i32,  b:!fir.array<?x4xi32>}> >";
    Program program = Program.parse("a.mlir", text);
    List<Change> changes =
        program.ops().get(0).types().stream()
            .filter(type -> type.value().equals(I32))
            .map(type -> Change.replace(type.span(), F32.text()))
            .toList();
    assertThat(program.apply(changes).orElseThrow().text()).isEqualTo(text.replace("i32", "f32"));
  }

  @Test
  void attributesAreNotListedAsTypes() {
    Op op =
        Program.parse(
                "a.mlir", "d.op {m = affine_map<(i) -> (i)>, s = array<i32: 1>} : !d.t<[?], f32>")
            .ops()
            .get(0);
    assertThat(op.types())
        .extracting(type -> type.value().text())
        .containsExactly("i32", "!d.t<[?], f32>", "f32");
  }

  /** Reads the cases, or with -Dcorpus=DIR the files of other projects. */
  @Test
  void nearlyAllOfTheCorpusIsReadAndAllOfItPrintsBack() throws IOException {
    Path corpus =
        Path.of(
            System.getProperty("corpus", System.getProperty("project.root") + "/testdata/cases"));

    List<Attribute> values = new ArrayList<>();
    try (Stream<Path> files = Files.walk(corpus.toRealPath())) {
      for (Path file : files.filter(path -> path.toString().endsWith(".mlir")).toList()) {
        for (Op op : Program.read("a", Files.readAllBytes(file), Facts.bundled()).ops()) {
          op.attributes().values().forEach(attribute -> values.add(attribute.value()));
          op.location().ifPresent(location -> values.add(location.value()));
          op.types().forEach(type -> values.add(type.value()));
        }
      }
    }
    List<Attribute> distinct = values.stream().distinct().toList();
    assertThat(distinct).hasSizeGreaterThan(1000);
    // Opaque text may hold slashes, which outside its type would start a comment.
    assertThat(
            distinct.stream()
                .filter(value -> !(value instanceof Opaque))
                .filter(
                    value ->
                        !(value instanceof Type
                                ? Type.parse(value.text())
                                : Attribute.parse(value.text()))
                            .equals(value))
                .map(Attribute::text))
        .isEmpty();
    assertThat(distinct.stream().filter(Opaque.class::isInstance).map(Attribute::text))
        .hasSizeLessThan(distinct.size() / 100);
  }
}

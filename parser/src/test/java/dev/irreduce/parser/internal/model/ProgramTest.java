package dev.irreduce.parser.internal.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramTest {
  /** Each op as {@code name(producers of its operands)}, nested ops in braces. */
  private static String shape(String text) {
    return shape(Program.parse("a.mlir", text).chunks());
  }

  private static String shape(List<Region> regions) {
    return regions.stream()
        .map(
            region ->
                region.blocks().stream()
                    .flatMap(block -> block.ops().stream())
                    .map(
                        op ->
                            op.name()
                                + (op.uses().isEmpty()
                                    ? ""
                                    : op.uses().stream()
                                        .map(
                                            use ->
                                                use.value().producer() == null
                                                    ? "arg" + use.value().index()
                                                    : use.value().producer().name()
                                                        + "#"
                                                        + use.value().index())
                                        .collect(joining(",", "(", ")")))
                                + (op.regions().isEmpty() ? "" : "{" + shape(op.regions()) + "}"))
                    .collect(joining(" ")))
        .collect(joining("|"));
  }

  @Test
  void headersMaySpanLinesAndGoOnAfterRegions() {
    assertThat(
            shape(
                """
                func.func @f(%a: i1,
                             %b: f32)
                    -> f32
                attributes {x.y} {
                  %r = scf.if %a -> f32 {
                    scf.yield %b : f32
                  } else {
                    %n = arith.negf
                        %b : f32
                    scf.yield %n : f32
                  } {x.flag}
                  return %r : f32
                }
                """))
        .isEqualTo(
            "func.func{scf.if(arg0){scf.yield(arg1)|arith.negf(arg1) scf.yield(arith.negf#0)}"
                + " func.return(scf.if#0)}");
  }

  @Test
  void opsMayShareALine() {
    assertThat(shape("func.func @f() { %a = x.make : i32 x.use %a : i32 return }"))
        .isEqualTo("func.func{x.make x.use(x.make#0) func.return}");
  }

  /** The texts have a '|' wherever a line may be broken. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          memref.global|"private"|constant|@b : memref<1xf32> =|dense<1.0>|func.func|private|@f(i1)|x.g @g; memref.global func.func x.g
          func.func @f(%x: f32) {|%0 = arith.cmpf|ogt,|%x, %x : f32|return|%0 : i1|};      func.func{arith.cmpf(arg0,arg0) func.return(arith.cmpf#0)}
          func.func @f() {|%0 = gpu.thread_id|x|gpu.barrier|gpu.use %0|llvm.fence|acquire|return|}; func.func{gpu.thread_id gpu.barrier gpu.use(gpu.thread_id#0) llvm.fence func.return}
          func.func @f() {|%t = arith.constant|true|x.use %t|%r = call @f() : () -> i1|return|}; func.func{arith.constant x.use(arith.constant#0) func.call func.return}
          func.func @f() {|affine.for|%i = max affine_map<() -> (0)>() to 4 {|x.use %i|}|};  func.func{affine.for{x.use(arg0)}}
          func.func @f() {|llvm.invoke @f() to ^a unwind|^a : () -> ()|^a:|return|};         func.func{llvm.invoke func.return}
          x.a @a|#m = 1|x.b #m;                                                              x.a x.b
          """)
  void lineBreaksDoNotChangeTheOps(String text, String ops) {
    for (String gap : List.of(" ", "\n", "\n    ")) {
      assertThat(shape(text.replace("|", gap))).as("with '%s'", gap).isEqualTo(ops);
    }
  }

  @Test
  void aNameInAnOpsOwnTextStartsNoOp() {
    assertThat(
            shape(
                """
                %a = x.make
                %r = stablehlo.reduce(%a init: %a) applies stablehlo.add across dimensions = [0]
                x.wait yield (%a : i1)
                %s = torch.operator
                    "onnx.Abs"(%r) : (i1) -> i1
                """))
        .isEqualTo(
            "x.make stablehlo.reduce(x.make#0,x.make#0) x.wait(x.make#0)"
                + " torch.operator(stablehlo.reduce#0)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"%d of %s", "a^b", "%v", "%a->b", "YQ==", "[^0] <%1>", "http://x/%20", "#no !no"})
  void theBodyOfADialectsAttributeOrTypeIsFreeText(String body) {
    String text = "%v = x.make\nx.a {k = #d.a<BODY>} : !d<BODY>\nx.b<%v>\n".replace("BODY", body);
    assertThat(shape(text)).isEqualTo("x.make x.a x.b(x.make#0)");
  }

  @Test
  void scopeTellsHeaderDefinitionsFromUses() {
    assertThat(
            shape(
                """
                %t = x.make : tensor<f32>
                x.map ins(%t : tensor<f32>)
                  reducer(%l: f32, %r: f32) {
                  x.yield %r, %t
                }
                """))
        .isEqualTo("x.make x.map(x.make#0){x.yield(arg1,x.make#0)}");
  }

  @Test
  void siblingRegionsReuseNames() {
    assertThat(
            shape(
                """
                x.split
                part0(%v: i32) {
                  x.use %v
                }
                part1(%w: i32, %v: i32) {
                  x.use %v
                }
                %v = x.make
                x.use %v
                """))
        .isEqualTo("x.split{x.use(arg0)|x.use(arg1)} x.make x.use(x.make#0)");
  }

  @Test
  void graphRegionsUseValuesBeforeTheirDefinitions() {
    assertThat(
            shape(
                """
                hw.module @m(in %clock: !seq.clock, out q: i1) {
                  %next = comb.xor %state, %state : i1
                  %state = seq.compreg %next, %clock : i1
                  hw.output %state : i1
                }
                """))
        .isEqualTo(
            "hw.module{comb.xor(seq.compreg#0,seq.compreg#0) seq.compreg(comb.xor#0,arg0)"
                + " hw.output(seq.compreg#0)}");
  }

  @Test
  void resultGroupsAndGenericSyntaxMixWithCustom() {
    assertThat(
            shape(
                """
                %p:2, %q = "x.three"() ({
                ^bb0(%a: i1):
                  x.yield %a
                }) {key = "%not // a {value"} : () -> (i1, i1, i1)
                x.use %p, %p #1, %q
                """))
        .isEqualTo("x.three{x.yield(arg0)} x.use(x.three#0,x.three#1,x.three#2)");
  }

  @Test
  void bareOpsTakeTheirParentsDialect() {
    assertThat(
            shape(
                """
                cuda_tile.module @m {
                  entry @k(%x: tile<8xf32>) {
                    %s = reduce %x dim=0 identities=[0.0 : f32] : tile<8xf32> -> tile<f32>
                    (%l: tile<f32>, %r: tile<f32>) {
                      yield %l : tile<f32>
                    }
                    return
                  }
                }
                """))
        .isEqualTo(
            "cuda_tile.module{cuda_tile.entry{cuda_tile.reduce(arg0){cuda_tile.yield(arg0)}"
                + " cuda_tile.return}}");
  }

  @Test
  void bracesThatAreNoRegions() {
    assertThat(
            shape(
                """
                %n = x.size
                x.a {unit} : !x.t<{a = 1}>
                x.b : tensor<?xf32>{%n}
                x.c {set = affine_set<(i) : (i >= 0, i <= 7)>} : !x.t<a // b>
                """))
        .isEqualTo("x.size x.a x.b(x.size#0) x.c");
  }

  @Test
  void chunksHaveTheirOwnNames() {
    Program program =
        Program.parse("a.mlir", "#a = 1\n%x = x.one #a\n// -----\n#a = 2\n%x = x.two #a\n");
    assertThat(shape(program.chunks())).isEqualTo("x.one|x.two");
    assertThat(program.aliases()).allSatisfy(alias -> assertThat(alias.uses().size()).isOne());
  }

  @Test
  void symbolsResolveThroughNestedTables() {
    Program program =
        Program.parse(
            "a.mlir",
            """
            gpu.module @outer {
              "gpu.func"() <{sym_name = "k"}> ({}) : () -> ()
            }
            func.func private @k()
            func.func @f() {
              x.launch @outer::@k, @k, @elsewhere
              return
            } loc("f.c":1:2)
            {-# dialect_resources: { builtin: { blob: "0x00" } } #-}
            """);
    assertThat(program.ops().get(4).symbolUses())
        .extracting(use -> String.valueOf(use.target()))
        .containsExactly("gpu.module @outer", "gpu.func @k", "func.func @k", "null");
    assertThat(program.ops().get(3).location()).contains("loc(\"f.c\":1:2)");
    assertThat(program.metadata()).hasSize(1);
  }

  @Test
  void deepNestingNeedsNoDeepStack() {
    int depth = 20_000;
    Program program =
        Program.parse(
            "a.mlir", "%v = x.make\n" + "x.nest %v {\n".repeat(depth) + "}\n".repeat(depth));
    assertThat(program.ops()).hasSize(depth + 1);
  }

  @Test
  void aStrayCharacterIsAFaultSinceItWouldJoinTwoOps() {
    assertThatThrownBy(() -> Program.parse("a.mlir", "x.a\n\u2022 x.b\n"))
        .hasMessageStartingWith("a.mlir:2:1: this character is not printable ASCII");
  }

  @Test
  void aDefinitionHasNoResultNumber() {
    assertThatThrownBy(() -> Program.parse("a.mlir", "%a#1 = x.a\n"))
        .hasMessageStartingWith("a.mlir:1:1: expected a name without a result number");
  }

  @Test
  void oddBytesSurviveAnEdit() {
    byte[] bytes =
        "\u00ef\u00bb\u00bfx.a \"\u00ff\"\r\n\0x.b\r\nx.c // \u00e9".getBytes(ISO_8859_1);
    Program program = Program.parse(Source.of("a.mlir", bytes), FactTable.bundled());
    Program edited =
        Rewriter.apply(program, List.of(new Change.EraseOp(program.ops().get(1)))).orElseThrow();
    assertThat(edited.source().raw())
        .isEqualTo("\u00ef\u00bb\u00bfx.a \"\u00ff\"\r\n\0x.c // \u00e9");
    assertThat(edited.ops()).extracting(Op::origin).containsExactly(0, 2);
  }

  @Test
  void aProblemShowsItsLineAndACaret() {
    assertThatThrownBy(() -> Program.parse("a.mlir", "func.func @f() {\n\treturn %gone : i32\n}\n"))
        .hasMessage("a.mlir:2:9: %gone is not defined\n\treturn %gone : i32\n\t       ^");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          module {                           | 1:8: '{' is never closed; add '}'
          module { x.a(1 }                   | 1:13: '(' is never closed; add ')' before the next '}'
          x.a }                              | 1:5: '}' closes nothing; remove it
          x.a : tensor<4xf32                 | 1:13: '<' is never closed; add '>'
          x.a "open                          | 1:5: string is never closed; add '"'
          "x.a"()                            | 1:8: expected ':' and the signature of "x.a"
          %a =                               | 1:5: expected an op name, but the file ends
          %a x.b                             | 1:1: expected '=' and an op after %a
          %a:0 = x.b                         | 1:4: expected a result count from 1 to 65536, found '0'
          x.a 1,                             | 1:6: x.a ends early: nothing follows ','
          %a = x.b %a = x.c                  | 1:10: %a is defined twice in this region
          %a = x.b %c = x.d %a#1             | 1:19: %a has 1 result, so there is no #1
          func.func @f() { cf.br ^no }       | 1:24: block ^no is not defined in this region
          x.a : tensor<4xf32, #layout>       | 1:21: alias #layout is not defined
          scf.if %no { scf.yield }           | 1:8: %no is not defined
          """)
  void malformedTextNamesItsCause(String text, String message) {
    assertThatThrownBy(() -> Program.parse("a.mlir", text))
        .isInstanceOf(ParseException.class)
        .hasMessageStartingWith("a.mlir:" + message + "\n");
  }
}

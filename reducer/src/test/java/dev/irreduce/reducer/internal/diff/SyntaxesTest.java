package dev.irreduce.reducer.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Diff.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An op in custom syntax against one in generic syntax, with no tool to ask. */
class SyntaxesTest {
  private static final Policy BUNDLED = Policy.of(List.of());

  private static Program with(String op) {
    return Program.parse(
        "a.mlir", "func.func @f(%a: i32, %b: i32, %m: memref<8xi32>) {\n" + op + "\nreturn\n}\n");
  }

  private static Verdict verdict(String one, String other, Policy policy) {
    Verdict verdict = Review.of("", with(one), with(other), policy).verdict();
    assertThat(Review.of("", with(other), with(one), policy).verdict()).isEqualTo(verdict);
    return verdict;
  }

  /** The last column lists changes to the generic op, each as {@code old~new}. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          %r = arith.cmpi slt, %a, %b : i32 | %r = "arith.cmpi"(%a, %b) <{predicate = 2 : i64}> : (i32, i32) -> i1 | 2 :~3 :; %a, %b~%b, %a
          %r = arith.addi %a, %b overflow<nsw> : i32 | %r = "arith.addi"(%a, %b) <{overflowFlags = #arith.overflow<nsw>}> : (i32, i32) -> i32 | nsw~none; nsw~nuw
          %r = my.pad wrap %a low(2) high(3) : i32 to i64 | %r = "my.pad"(%a) <{high = 3 : i64, low = 2 : i64, mode = #my.mode<wrap>}> : (i32) -> i64 | wrap~zero; -> i64~-> i32; 3 : i64, low = 2~2 : i64, low = 3
          my.put volatile %a {n = 1} : i32 | "my.put"(%a) <{volatile}> {n = 1 : i64} : (i32) -> () | <{volatile}>~; 1 : i64~1 : i32; {n~{k, n
          my.run ins(%a, %b) outs(%m) | "my.run"(%a, %b, %m) <{operandSegmentSizes = array<i32: 2, 1>}> : (i32, i32, memref<8xi32>) -> () | 2, 1~1, 2
          my.slice %m[1] [4] [2] | "my.slice"(%m) <{static_offsets = array<i64: 1>, static_sizes = array<i64: 4>, static_strides = array<i64: 2>}> : (memref<8xi32>) -> () | 1>, static_sizes = array<i64: 4~4>, static_sizes = array<i64: 1
          scf.for %i = %a to %b step %a : i32 { my.use %i : i32 } | "scf.for"(%a, %b, %a) ({ ^bb0(%i: i32): "my.use"(%i) : (i32) -> () "scf.yield"() : () -> () }) : (i32, i32, i32) -> () | use"(%i~use"(%a
          func.func private @g(i32 {x.y}, i32) -> i1 | "func.func"() <{arg_attrs = [{x.y}, {}], function_type = (i32, i32) -> i1, sym_name = "g", sym_visibility = "private"}> ({}) : () -> () | {x.y}, {}~{}, {x.y}; i1~i8; ({})~({ my.op })
          """)
  void theSameOpPassesAndAChangedOneDoesNot(String custom, String generic, String changes) {
    assertThat(verdict(custom, generic, BUNDLED)).isEqualTo(Verdict.PASS);
    for (String change : changes.split("; ", -1)) {
      String[] texts = change.split("~", -1);
      assertThat(verdict(custom, generic.replace(texts[0], texts[1]), BUNDLED))
          .as(change)
          .isNotEqualTo(Verdict.PASS);
    }
  }

  @Test
  void twoNumbersWithoutNamesProveNothing() {
    String generic = "\"my.op\"() <{a = 1 : i64, b = 2 : i64}> : () -> ()";
    assertThat(verdict("my.op 1, 2", generic, BUNDLED)).isEqualTo(Verdict.FAIL_FIXABLE);
  }

  @Test
  void aPolicyTellsDefaultsEnumsAndKeywords() {
    String custom = "my.op via fast";
    String generic = "\"my.op\"() <{level = 0 : i32, mode = 1 : i32}> : () -> ()";
    String text =
        """
        custom_spellings:
          - {text: 'level=0:i32'}
          - {text: 'mode=(\\d+):i32', as: 'mode=', words: [slow, fast]}
        fillers:
          - {ops: 'my\\.op', text: via}
        """;
    Policy policy = Policy.of(List.of(Source.of("p.yaml", text)));
    assertThat(verdict(custom, generic, BUNDLED)).isEqualTo(Verdict.FAIL_FIXABLE);
    assertThat(verdict(custom, generic, policy)).isEqualTo(Verdict.PASS);
    assertThat(verdict(custom, generic.replace("1 :", "0 :"), policy))
        .isEqualTo(Verdict.FAIL_FIXABLE);
  }
}

package dev.irreduce.reducer.internal.twin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TwinRulesTest {
  /** The first rule for the op on the line that ends in {@code // fails}. */
  private static TwinRule firstRule(String text) {
    Program program = Program.parse("a.mlir", text);
    int line = text.lastIndexOf('\n', text.indexOf("// fails")) + 1;
    return TwinRules.of(program, List.of(program.opAt(line).orElseThrow())).get(0);
  }

  private static Optional<String> apply(TwinRule rule, String text) {
    return rule.apply(Program.parse("a.mlir", text)).map(Source::text);
  }

  @Test
  void anAttributeThatSiblingsLackIsRemoved() {
    TwinRule rule =
        firstRule(
            """
            %a = memref.alloca() {note} : memref<4xf32>
            %b = memref.alloca() {alignment = 32 : i64, note} : memref<4xf32> // fails
            %c = memref.alloca() {note} : memref<4xf32>
            """);
    assertThat(rule.condition()).isEqualTo("`alignment` is removed from memref.alloca");
    assertThat(apply(rule, "%0 = memref.alloca() {alignment = 1} : memref<f32>"))
        .hasValue("%0 = memref.alloca() {} : memref<f32>");
    assertThat(apply(rule, "%0 = memref.alloca() : memref<f32>")).isEmpty();
  }

  @Test
  void anAttributeGetsTheValueThatMostSiblingsHave() {
    TwinRule rule =
        firstRule(
            """
            "my.op"() <{mode = "b"}> : () -> ()
            "my.op"() <{mode = "x"}> : () -> () // fails
            "my.op"() <{mode = "a"}> : () -> ()
            "my.op"() <{mode = "a"}> : () -> ()
            """);
    assertThat(apply(rule, "\"my.op\"() <{mode = \"x\"}> : () -> ()"))
        .hasValue("\"my.op\"() <{mode = \"a\"}> : () -> ()");
  }

  @Test
  void anAttributeThatSiblingsHaveIsAdded() {
    TwinRule rule =
        firstRule(
            """
            %a = my.op {safe} : i32
            %b = my.op : i32 // fails
            """);
    assertThat(apply(rule, "%0 = my.op : i32")).hasValue("%0 = my.op {safe} : i32");
  }

  @Test
  void aKeywordIsReplaced() {
    TwinRule rule =
        firstRule(
            """
            %x = arith.constant 1 : i32
            %a = arith.cmpi slt, %x, %x : i32
            %b = arith.cmpi ugt, %x, %x : i32 // fails
            """);
    assertThat(rule.condition()).isEqualTo("arith.cmpi has `slt` for `ugt`");
  }

  @Test
  void aDynamicSizeIsFittedToEachProgramAnew() {
    String template =
"""
func.func @f(%%w: tensor<%sx3xf32>) {
  %%0 = my.sum %%w : (tensor<%1$sx3xf32>) -> tensor<%sxf32>
  return
}
""";
    TwinRule rule =
        firstRule(
            """
            func.func @f(%v: tensor<8x3xf32>, %w: tensor<?x3xf32>) {
              %a = my.sum %v : (tensor<8x3xf32>) -> tensor<8xf32>
              %b = my.sum %w : (tensor<?x3xf32>) -> tensor<16xf32> // fails
              return
            }
            """);
    assertThat(apply(rule, template.formatted("?", 16))).hasValue(template.formatted(16, 16));
    assertThat(apply(rule, template.formatted("?", 2))).hasValue(template.formatted(2, 2));
  }

  @Test
  void anElementTypeIsReplacedEverywhere() {
    TwinRule rule =
        firstRule(
            """
            %a = my.make : tensor<4xf32>
            %b = my.make : tensor<4xbf16> // fails
            """);
    assertThat(apply(rule, "func.func private @f(tensor<2xbf16>, bf16)"))
        .hasValue("func.func private @f(tensor<2xf32>, f32)");
  }

  @Test
  void aConstantOperandGetsACopyAndLeavesOtherUsersAlone() {
    String text =
        """
        %zero = arith.constant 0 : i32
        %two = arith.constant 2 : i32
        %a = arith.divsi %zero, %two : i32
        %b = arith.divsi %zero, %zero : i32 // fails
        """;
    assertThat(apply(firstRule(text), text).orElseThrow())
        .contains(
            "%twin_3 = arith.constant 2 : i32\n%b = arith.divsi %zero, %twin_3 : i32",
            "%a = arith.divsi %zero, %two");
  }

  @Test
  void theOneOpInWhichTwoRegionsDifferIsRenamed() {
    TwinRule rule =
        firstRule(
            """
            my.fold {
              my.add
              my.end
            }
            my.fold {
              my.max
              my.end // fails
            }
            """);
    assertThat(rule.condition()).isEqualTo("my.fold holds `my.add` for `my.max`");
  }

  @Test
  void whatMostSiblingsShareIsNoRule() {
    Program program = Program.parse("a.mlir", "my.op {a}\nmy.op {a}\nmy.op {a}\nmy.op\n");
    assertThat(TwinRules.of(program, program.ops().subList(0, 1))).isEmpty();
  }
}

package dev.irreduce.reducer.internal.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.EditPolicy;
import dev.irreduce.reducer.internal.edit.Origins;
import java.util.EnumSet;
import org.junit.jupiter.api.Test;

class LikelyDriftTest {
  /** Whether replacing some text is refused, if every op is needed. */
  private static boolean drifts(String text, String from, String to) {
    assertThat(text).contains(from);
    Program before = Program.parse("a.mlir", text);
    EditPolicy policy = new EditPolicy(before, EnumSet.allOf(Tag.class), false);
    before.ops().forEach(policy::markSuspect);
    return LikelyDrift.between(before, Origins.carriedOver(before, text.replace(from, to)), policy);
  }

  @Test
  void anOpStaysInItsKindOfFunction() {
    String text = "gpu.func @k() kernel {\nmy.op\ngpu.return\n}\n";
    assertThat(drifts(text, text, "func.func @k() {\nmy.op\nreturn\n}\n")).isTrue();
    assertThat(drifts(text, text, "my.op\n")).isTrue();
    assertThat(drifts(text, "@k", "@other")).isFalse();
  }

  @Test
  void aKernelGainsNoResultsThoughAFunctionMay() {
    String body = " @k(%x: i32) {\nmy.op\n}\n";
    assertThat(drifts("tt.func" + body, "i32) {", "i32) -> i32 {")).isTrue();
    assertThat(drifts("func.func" + body, "i32) {", "i32) -> i32 {")).isFalse();
  }

  @Test
  void aPermutationStaysOne() {
    String operand = "%p = arith.constant dense<[2, 0, 1]> : tensor<3xi32>\nmy.transpose %p\n";
    assertThat(drifts(operand, "[2, 0, 1]", "1")).isTrue();
    assertThat(drifts(operand, "[2, 0, 1]> : tensor<3x", "[1, 0]> : tensor<2x")).isFalse();
    assertThat(drifts(operand.replace("2, 0", "2, 2"), "[2, 2, 1]", "1")).isFalse();
    String attribute = "my.transpose {order = array<i32: 1, 0>}\n";
    assertThat(drifts(attribute, "1, 0", "0, 0")).isTrue();
    assertThat(drifts(attribute, "{order = array<i32: 1, 0>}", "")).isFalse();
  }
}

package dev.irreduce.reducer.internal.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.edit.Change;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SweepTest {
  private final Sample sample =
      Sample.of(
          """
          #lost = 1 : i32
          #idle = 2 : i32
          func.func private @helper()
          func.func @f(%x: i32, %idle: i32) {
            %dead = arith.constant 9 : i32
            %first = math.ctlz %x {note = #lost} : i32
            %second = arith.addi %first, %first : i32
            "x.sink"(%second) {callee = @helper} : (i32) -> ()
            %unknown = "x.source"() : () -> i32
            "x.other"(%unknown) : (i32) -> ()
            return
          }
          """);

  private Sweep.Result afterErasing(String op, EditPolicy policy) {
    return Sweep.all(sample.program(), sample.with(new Change.EraseOp(sample.op(op))), policy);
  }

  @Test
  void whatAnEditLeavesUnusedGoesAndWhatWasUnusedStays() {
    Sweep.Result swept = afterErasing("\"x.sink", sample.policy());
    assertThat(swept.program().source().text())
        .isEqualTo(
            """
            #idle = 2 : i32
            func.func @f(%idle: i32) {
              %dead = arith.constant 9 : i32
              %unknown = "x.source"() : () -> i32
              "x.other"(%unknown) : (i32) -> ()
              return
            }
            """);
    assertThat(swept.tag()).as("a public function lost an argument").isEqualTo(Tag.RELAX);
  }

  @Test
  void anOpThatIsNeededStaysWithItsOperands() {
    EditPolicy policy = sample.policy();
    policy.markNeeded(sample.op("%first").origin());
    Sweep.Result swept = afterErasing("\"x.sink", policy);
    assertThat(swept.program().source().text())
        .contains("%first", "%x: i32", "#lost =")
        .doesNotContain("%second");
    assertThat(swept.tag()).isEqualTo(Tag.PRESERVE);
  }

  @Test
  void anUnknownOpGoesButMayHaveHadAnEffect() {
    Sweep.Result swept = afterErasing("\"x.other", sample.policy());
    assertThat(swept.program().source().text()).doesNotContain("x.source");
    assertThat(swept.tag()).isEqualTo(Tag.REPLACE);
  }

  @Test
  void argumentsAndUnknownOpsStayIfTheProgramMustStayDefined() {
    EditPolicy policy = new EditPolicy(sample.program(), Set.of(Tag.PRESERVE, Tag.REPLACE), false);
    assertThat(afterErasing("\"x.other", policy).program().source().text()).contains("x.source");
    assertThat(afterErasing("\"x.sink", policy).program().source().text())
        .contains("%x: i32")
        .doesNotContain("%first");
  }
}

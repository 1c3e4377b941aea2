package dev.irreduce.reducer.internal.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.edit.Change;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StandInsTest {
  private final Sample sample =
      Sample.of(
          """
          func.func private @called(%x: i32) -> i32 {
            %inner = arith.addi %x, %x : i32
            return %inner : i32
          }
          func.func @f(%y: i32) -> i32 {
            %divisor = call @called(%y) : (i32) -> i32
            %quotient = arith.divsi %y, %divisor : i32
            return %quotient : i32
          }
          """);

  private StandIns.Supply best(String value, EditPolicy policy) {
    return new EditContext(sample.program(), policy).standIns().best(sample.value(value));
  }

  private String replaced(String value, StandIns.Supply standIn) {
    return sample.with(new Change.EraseOp(sample.op(value)), standIn.change()).source().text();
  }

  @Test
  void aFunctionThatNothingCallsGainsAnArgument() {
    StandIns.Supply standIn = best("%quotient", sample.policy());
    assertThat(standIn.tag()).isEqualTo(Tag.RELAX);
    assertThat(replaced("%quotient", standIn))
        .containsPattern("(?s)@f\\(%y: i32, (%\\w+): i32\\).*return \\1 :");
  }

  @Test
  void aFunctionThatIsCalledGetsAConstant() {
    StandIns.Supply standIn = best("%inner", sample.policy());
    assertThat(replaced("%inner", standIn))
        .contains("@called(%x: i32)", "%inner = arith.constant 1 : i32");
  }

  @Test
  void aSignatureThatMustStayGetsAConstant() {
    EditPolicy policy = new EditPolicy(sample.program(), EnumSet.allOf(Tag.class), true);
    StandIns.Supply standIn = best("%quotient", policy);
    assertThat(standIn.tag()).isEqualTo(Tag.REPLACE);
    assertThat(replaced("%quotient", standIn)).contains("%quotient = arith.constant 1 : i32");
  }

  @Test
  void kindsThatLostTheFailureAreSkipped() {
    EditPolicy policy = sample.policy();
    policy.distrust(StandInKind.ARGUMENT);
    policy.distrust(StandInKind.ONE);
    assertThat(replaced("%quotient", best("%quotient", policy)))
        .contains("%quotient = arith.constant 0 : i32");
  }

  @Test
  void aDivisorHasNoStandInIfTheProgramMustStayDefined() {
    EditPolicy policy = new EditPolicy(sample.program(), Set.of(Tag.PRESERVE, Tag.REPLACE), false);
    assertThat(best("%divisor", policy)).isNull();
    assertThat(best("%quotient", policy).tag()).isEqualTo(Tag.REPLACE);
  }
}

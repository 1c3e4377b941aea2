package dev.irreduce.parser.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Writing a constant from the op that makes a one. */
class ConstantsTest {
  @Test
  void onlyTheOneChanges() {
    assertThat(Constants.respell("d.constant <i1: 1> : tile<1xi1>", "-7"))
        .contains("d.constant <i1: -7> : tile<1xi1>");
  }

  @Test
  void aFloatGetsItsPoint() {
    assertThat(Constants.respell("c dense<1.0> : !t", "5")).contains("c dense<5.0> : !t");
    assertThat(Constants.respell("c 1.0 : f32", "-5e3")).contains("c -5.0e3 : f32");
    assertThat(Constants.respell("c 1.0 : f32", "2.50")).contains("c 2.50 : f32");
  }

  @Test
  void aNumberThatDoesNotFitIsRefused() {
    assertThat(Constants.respell("c 1 : i32", "2.5")).isEmpty();
    assertThat(Constants.respell("c true", "2")).isEmpty();
  }
}

package dev.irreduce.reducer.internal.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.model.Program;
import org.junit.jupiter.api.Test;

class VisibilityTest {
  @Test
  void onlyAWordOutsideBracketsIsAVisibility() {
    Program program =
        Program.parse("a.mlir", "omp.private {type = private} @p : i32\nfunc.func private @f()\n");
    assertThat(Visibility.publish(program.ops().get(0))).isEmpty();
    assertThat(Visibility.publish(program.ops().get(1))).hasSize(1);
  }
}

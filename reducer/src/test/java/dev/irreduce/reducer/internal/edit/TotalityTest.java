package dev.irreduce.reducer.internal.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TotalityTest {
  @ParameterizedTest
  @CsvSource({
    "main, stablehlo.add, tensor<i32>, true",
    "main, stablehlo.divide, tensor<f32>, true",
    "main, stablehlo.divide, tensor<i32>, false",
    "main, unknown.add, tensor<f32>, false",
    "main, arith.addf, f32, false",
    "linked, stablehlo.add, tensor<f32>, false"
  })
  void onlyAMainOfAlwaysDefinedOpsOnTensorsIsTotal(
      String name, String op, String type, boolean total) {
    String text =
        "func.func @%s(%%a: %3$s) -> %3$s {\n  %%0 = %2$s %%a, %%a : %3$s\n  return %%0 : %3$s\n}\n"
            .formatted(name, op, type);
    Program program = Program.read(Source.of("a.mlir", text), FactTable.bundled());
    assertThat(Totality.holdsFor(program, "main")).isEqualTo(total);
  }
}

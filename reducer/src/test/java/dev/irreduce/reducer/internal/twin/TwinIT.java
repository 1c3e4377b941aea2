package dev.irreduce.reducer.internal.twin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Evidence;
import dev.irreduce.reducer.ExternalOracle;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.Tools;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real diagnostics that have a cheaper way to the same message. Only the test sees the cure. */
class TwinIT {
  @ParameterizedTest
  @CsvSource({
    "slip-emitc-aligned-alloca, --convert-memref-to-emitc, `alignment` is removed",
    "slip-spirv-atomic-kind, --convert-gpu-to-spirv, `addi` for `muli`"
  })
  void whatCuresTheInputCuresTheResult(
      String name, String pass, String condition, @TempDir Path folder) throws Exception {
    Tools.need("mlir-opt-22", "--version");
    Path result = folder.resolve("result.mlir");
    Evidence run =
        Evidence.open(
            Reducer.using(ExternalOracle.command(List.of("mlir-opt-22", pass)))
                .withOutput(result)
                .withRunDir(folder.resolve("run"))
                .reduce(Tools.caseFile(name, "input.mlir"))
                .evidence()
                .orElseThrow());
    assertThat(run.attempts())
        .anyMatch(call -> call.pass().equals("control") && call.hypothesis().contains(condition));
    assertThat(Tools.ops(result)).isLessThanOrEqualTo(5);
    assertThat(
            Tools.run(
                    folder,
                    "",
                    List.of(Tools.caseFile(name, "cure.sh").toString(), result.toString()))
                .status())
        .isZero();
    assertThat(Tools.run(folder, "", List.of("mlir-opt-22", pass, "run/passing.mlir")).status())
        .isZero();
  }
}

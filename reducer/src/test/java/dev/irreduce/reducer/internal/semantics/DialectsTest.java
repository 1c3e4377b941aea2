package dev.irreduce.reducer.internal.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Evaluation;
import dev.irreduce.reducer.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each {@code testdata/interpreter/NAME.out} is what the runner prints for {@code NAME.mlir}. */
class DialectsTest {
  static Stream<String> examples() {
    return Stream.of(
        "arith", "math", "control", "affine", "memref", "tensor", "linalg", "vector", "runner");
  }

  private static String read(String file) throws IOException {
    return Files.readString(Tools.ROOT.resolve("testdata/interpreter").resolve(file));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void customSyntaxPrintsWhatTheRunnerDoes(String name) throws Exception {
    Evaluation evaluation = MlirTools.interpret(read(name + ".mlir"));
    assertThat(evaluation.problems()).isEmpty();
    assertThat(evaluation.output()).isEqualTo(read(name + ".out"));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void genericSyntaxAgreesWithARealRun(String name) throws Exception {
    String generic = MlirTools.generic(read(name + ".mlir"));
    Evaluation evaluation = MlirTools.interpret(generic);
    assertThat(evaluation.problems()).isEmpty();
    assertThat(evaluation.output()).isEqualTo(read(name + ".out"));
    assertThat(evaluation.disagreement(MlirTools.execute(generic, "void"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "wrong-range-folding, input.mlir, i32",
    "wrong-range-folding, smallest.mlir, i32",
    "wrong-tile-wavefront, input.mlir, f32",
    "wrong-tile-wavefront, smallest.mlir, f32"
  })
  void aMiscompiledProgramGivesItsUnoptimisedResult(String name, String file, String type)
      throws Exception {
    String text = Files.readString(Tools.caseFile(name, file));
    Evaluation evaluation = MlirTools.interpret(text);
    assertThat(evaluation.undetermined()).isEmpty();
    assertThat(evaluation.output()).isEqualTo(MlirTools.execute(text, type));
  }
}

package dev.irreduce.reducer.internal.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.parser.Problem;
import dev.irreduce.parser.Type;
import dev.irreduce.reducer.Data;
import dev.irreduce.reducer.Evaluation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorBoundsTest {
  private static final String START =
      """
      func.func @main() {
        %one = arith.constant 1.0 : f32
        %tenth = arith.constant 0.1 : f32
        %ten = arith.constant 10.0 : f32
        %about = arith.mulf %tenth, %ten : f32
      """;

  private static Evaluation run(String ops) throws InterruptedException {
    return MlirTools.interpret(START + ops.replace("; ", "\n") + "\nreturn\n}\n");
  }

  @Test
  void aFusedMultiplyAddIsRightAndALargerErrorIsWrong() throws Exception {
    Evaluation evaluation = run("%r = arith.subf %about, %one : f32; vector.print %r : f32");
    assertThat(evaluation.output()).isEqualTo("0\n");
    assertThat(evaluation.disagreement("1.49012e-08\n")).isEmpty();
    assertThat(evaluation.disagreement("1e-05\n"))
        .contains("line 1: expected '0', but found '1e-05'");
    assertThat(evaluation.disagreement("nan\n")).isPresent();
    assertThat(evaluation.disagreement("0\n0\n"))
        .contains("line 2: expected the end, but found '0'");
    assertThat(evaluation.disagreement("")).contains("line 1: expected '0', but found the end");
  }

  @Test
  void exactArithmeticAllowsNoError() throws Exception {
    Evaluation evaluation = run("%r = math.fma %ten, %ten, %one : f32; vector.print %r : f32");
    assertThat(evaluation.printed().get(0).bounds()).containsExactly(0.0);
    assertThat(evaluation.disagreement("101.001\n")).isPresent();
  }

  @Test
  void aReductionMayRunInAnyOrder() throws Exception {
    Evaluation evaluation =
        run(
            "%v = arith.constant dense<[1.0e8, -1.0e8, 1.0]> : vector<3xf32>; %r = vector.reduction"
                + " <add>, %v : vector<3xf32> into f32; vector.print %r : f32");
    assertThat(evaluation.output()).isEqualTo("1\n");
    assertThat(evaluation.disagreement("0\n")).isEmpty();
  }

  @Test
  void anInfiniteMaskLeavesAnExactZero() throws Exception {
    Evaluation evaluation =
        run(
            "%mask = arith.constant 0xFF800000 : f32; %x = arith.addf %about, %mask : f32;"
                + " %r = math.exp %x : f32; vector.print %r : f32");
    assertThat(evaluation.printed()).containsExactly(Data.of(Type.parse("f32"), 0.0));
  }

  @Test
  void aCloseComparisonIsUndeterminedAndABranchOnItIsMarked() throws Exception {
    String close = "%c = arith.cmpf oeq, %about, %one : f32; ";
    Evaluation printed = run(close + "vector.print %c : i1");
    assertThat(printed.undetermined()).isEmpty();
    assertThat(printed.disagreement("0\n")).isEmpty();

    Evaluation branched = run(close + "scf.if %c {; vector.print %one : f32; }");
    assertThat(branched.output()).isEqualTo("1\n");
    assertThat(branched.undetermined().map(Problem::line)).contains(7);
    assertThatThrownBy(() -> branched.disagreement("")).isInstanceOf(IllegalStateException.class);

    Evaluation clear = run("%c = arith.cmpf olt, %about, %ten : f32; vector.print %c : i1");
    assertThat(clear.disagreement("0\n")).isPresent();
  }

  @ParameterizedTest
  @CsvSource({
    "f8E5M2, 8, 60000.0, 57344, 123", "f8E5M2, 8, 62000.0, inf, 124",
        "f8E4M3FN, 8, 450.0, 448, 126",
    "f8E4M3FN, 8, 470.0, nan, 127", "f8E4M3FN, 8, 0.002, 0.00195312, 1",
        "f8E4M3FNUZ, 8, 239.0, 240, 127",
    "f8E5M2FNUZ, 8, -1.0e-9, 0, 0", "f8E4M3B11FNUZ, 8, 1.0, 1, 88", "f4E2M1FN, 4, 100.0, 6, 7",
    "tf32, 19, 1.0005, 1.00098, 130049", "bf16, 16, 257.0, 256, 17280"
  })
  void smallFloatsRoundAndEncodeAsTheirFormatsSay(
      String type, int width, String value, String rounded, String bits) throws Exception {
    String ops =
        "%x = arith.constant VALUE : f32; %s = arith.truncf %x : f32 to TYPE; %w = arith.extf %s :"
            + " TYPE to f32; %b = arith.bitcast %s : TYPE to INT; vector.print %w : f32;"
            + " vector.print %b : INT";
    assertThat(
            run(ops.replace("VALUE", value).replace("TYPE", type).replace("INT", "i" + width))
                .output())
        .isEqualTo(rounded + "\n" + bits + "\n");
  }
}

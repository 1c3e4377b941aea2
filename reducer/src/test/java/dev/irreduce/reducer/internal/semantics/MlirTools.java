package dev.irreduce.reducer.internal.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Evaluation;
import dev.irreduce.reducer.Interpreter;
import dev.irreduce.reducer.Tools;
import java.util.List;

/** Runs programs in the interpreter and in MLIR 22's own tools. */
final class MlirTools {
  /** It leaves out --arith-expand, whose maximum of 0 and -0 can be -0. */
  private static final String LOWERING =
      "--lower-vector-mask --convert-elementwise-to-linalg"
          + " '--one-shot-bufferize=bufferize-function-boundaries'"
          + " --scf-forall-to-for --convert-linalg-to-loops --lower-affine"
          + " --lower-vector-multi-reduction --convert-vector-to-scf=full-unroll"
          + " --expand-strided-metadata --affine-expand-index-ops --lower-affine"
          + " --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm"
          + " --convert-math-to-libm --convert-arith-to-llvm --convert-to-llvm"
          + " --reconcile-unrealized-casts";

  private static final String LIBRARIES =
      "/usr/lib/llvm-22/lib/libmlir_c_runner_utils.so.22.1,"
          + "/usr/lib/llvm-22/lib/libmlir_runner_utils.so.22.1";

  private MlirTools() {}

  static Evaluation interpret(String text) throws InterruptedException {
    return Interpreter.standard().run(dev.irreduce.parser.Program.parse("a.mlir", text), "main");
  }

  static String generic(String text) throws Exception {
    return shell(text, "mlir-opt-22 --mlir-print-op-generic");
  }

  /** What {@code mlir-runner} prints for {@code @main}, whose result has the given type. */
  static String execute(String text, String result) throws Exception {
    Tools.need("mlir-runner-22", "--version");
    return shell(
        shell(text, "mlir-opt-22 --mlir-disable-threading " + LOWERING),
        "mlir-runner-22 --O0 -e main --entry-point-result="
            + result
            + " --shared-libs="
            + LIBRARIES);
  }

  private static String shell(String input, String command) throws Exception {
    Tools.need("mlir-opt-22", "--version");
    Tools.Result result = Tools.run(Tools.ROOT, input, List.of("sh", "-c", command));
    assertThat(result.status()).as(result.err()).isZero();
    return result.out();
  }
}

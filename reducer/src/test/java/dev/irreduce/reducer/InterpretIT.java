package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The interpreter as the reference and as the guard, on a real miscompile of MLIR 22. */
class InterpretIT {
  private static final String FOLD = "--scf-for-loop-range-folding";
  private static final String RUN = "in.mlir.reduce";

  /** Folding the negative factor into the bounds gives a loop that never runs. */
  private static final String INPUT =
      """
      func.func @main() -> i32 {
        %zero = arith.constant 0 : i32
        %one = arith.constant 1 : i32
        %end = arith.constant 300 : i32
        %factor = arith.constant -3 : i32
        %last = scf.for %i = %zero to %end step %one iter_args(%old = %one) -> (i32) : i32 {
          %new = arith.muli %i, %factor : i32
          scf.yield %new : i32
        }
        %part = arith.divsi %last, DIVISOR : i32
        return %part : i32
      }
      """;

  @WorkingFolder Path folder;

  @BeforeAll
  static void needTools() throws Exception {
    Tools.need("mlir-opt-22", "--version");
    Tools.need("mlir-runner-22", "--version");
  }

  private static String run(String pass) {
    return "mlir-opt-22 "
        + pass
        + " --convert-scf-to-cf --convert-to-llvm {} | mlir-runner-22 --O0 -e main"
        + " --entry-point-result=i32";
  }

  private Tools.Result reduce(String divisor, String option, String command) throws Exception {
    Files.writeString(folder.resolve("in.mlir"), INPUT.replace("DIVISOR", divisor));
    return Tools.reduce(folder, "in.mlir", "-o", "out.mlir", option, "--", "sh", "-c", command);
  }

  private String read(String file) throws Exception {
    return Files.readString(folder.resolve(file));
  }

  @Test
  void aWrongResultShrinksAndKeepsItsNegativeFactor() throws Exception {
    assertThat(reduce("%one", "--interpret", run(FOLD)).status()).isZero();
    assertThat(read("out.mlir")).contains("arith.constant -").doesNotContain("300", "divsi");
    Tools.Result evaluated = Tools.reduce(folder, "eval", "out.mlir");
    assertThat(evaluated.status()).isZero();
    assertThat(read(RUN + "/reproduce.sh")).contains("printf %s '" + evaluated.out());
    assertThat(Tools.reduce(folder, "verify", "--last", RUN).status()).isZero();
    String attempts = read(RUN + "/attempts.jsonl");
    assertThat(attempts).doesNotContain("undefined behaviour");
    assertThat(Tools.reduce(folder, "resume", RUN).status()).isZero();
    assertThat(read(RUN + "/attempts.jsonl")).isEqualTo(attempts);
  }

  @Test
  void aGuardedReferenceAllowsRelaxEdits() throws Exception {
    assertThat(reduce("%one", "--reference=" + run(""), run(FOLD)).status()).isZero();
    assertThat(read("out.mlir")).doesNotContain("300");
    assertThat(Tools.reduce(folder, "eval", "out.mlir").status()).isZero();
  }

  @Test
  void anInputWithUndefinedBehaviourIsRefusedWithItsPlace() throws Exception {
    assertRefused(reduce("%zero", "--interpret", run(FOLD)), "in.mlir:10:11", "divides by zero");
  }

  @Test
  void aTestThatShowsNoWrongResultIsRefused() throws Exception {
    assertRefused(reduce("%one", "--interpret", run("")), "agrees with the interpreter");
    assertRefused(reduce("%one", "--interpret", run("--no-such-pass")), "fails on the input");
    assertRefused(reduce("%one", "--interpret", "echo Result; " + run("")), "prints 'Result'");
  }

  private static void assertRefused(Tools.Result result, String... messages) {
    assertThat(result.status()).isEqualTo(3);
    assertThat(result.err()).contains(messages);
  }

  @Test
  void loopBoundsShrinkWithTheShapeThatTheyIndex() throws Exception {
    Tools.need("mlir-opt-19", "--version");
    Files.copy(
        Path.of(System.getProperty("project.root"), "testdata/wrong-results/peeled-grid.mlir"),
        folder.resolve("in.mlir"));
    // MLIR 19 drops most of the first row when it peels the front of a loop nest.
    String command =
        "mlir-opt-19 %s {} | mlir-opt-22 --convert-scf-to-cf --convert-vector-to-llvm"
            + " --convert-to-llvm --reconcile-unrealized-casts | mlir-runner-22 -e main"
            + " --entry-point-result=void --shared-libs=$(ls"
            + " /usr/lib/llvm-22/lib/libmlir_c_runner_utils.so* | head -1)";
    Tools.Result result =
        Tools.reduce(
            folder,
            "in.mlir",
            "-o",
            "out.mlir",
            "--reference",
            command.formatted(""),
            "--",
            "sh",
            "-c",
            command.formatted("--scf-for-loop-peeling=peel-front=true"));
    assertThat(result.status()).isZero();
    assertThat(read("out.mlir")).contains("scf.for").doesNotContain("300");
  }
}

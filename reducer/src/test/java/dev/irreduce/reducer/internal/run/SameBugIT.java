package dev.irreduce.reducer.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real failures, with no flag to say how the test shows them. */
class SameBugIT {
  private static final String COMPILE = "mlir-opt-22 --math-expand-ops";
  private static final String LOWER =
      " --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-to-llvm"
          + " --reconcile-unrealized-casts {} | mlir-runner-22 --O0 -e main"
          + " --entry-point-result=i32";

  @WorkingFolder Path folder;

  private Tools.Result reduce(String name, String file, int ops, String... arguments)
      throws Exception {
    Files.copy(Tools.caseFile(name, file), folder.resolve(file));
    Tools.Result run = Tools.reduce(folder, arguments);
    assertThat(run.status()).as(run.err()).isZero();
    Path result = folder.resolve(file.replace(".", ".reduced."));
    assertThat(
            Tools.run(
                    folder,
                    "",
                    List.of(Tools.caseFile(name, "oracle.sh").toString(), result.toString()))
                .status())
        .as(run.out())
        .isZero();
    assertThat(Tools.ops(result)).isLessThanOrEqualTo(ops);
    return run;
  }

  /** The scripts of mlir-reduce, circt-reduce, C-Vise and Shrink Ray, and a bare compiler. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        COMPILE
            + " \"$1\" >out 2>err\n"
            + "if grep -q FloatType::getWidth err; then exit 1; else exit 0; fi",
        COMPILE + " \"$1\" 2>&1 | grep -q FloatType::getWidth",
        COMPILE + " input.mlir >log 2>&1\ngrep FloatType::getWidth log",
        COMPILE + " 2>&1 | grep -q FloatType::getWidth",
        COMPILE + " \"$1\""
      })
  void scriptsForOtherReducersWorkUnchanged(String script) throws Exception {
    Tools.need("mlir-opt-22", "--version");
    Tools.script(folder.resolve("test.sh"), script);
    reduce("crash-ctlz-index", "input.mlir", 3, "--oracle", "test.sh");
  }

  @Test
  void aScriptMayNeedItsFolderAndIgnoreItsArgument() throws Exception {
    Tools.need("mlir-opt-22", "--version");
    Tools.script(folder.resolve("my-opt"), "exec mlir-opt-22 \"$@\"");
    Tools.script(folder.resolve("test.sh"), "./my-opt --convert-vector-to-scf input.mlir");
    assertThat(reduce("diag-masked-transfer", "input.mlir", 5, "--oracle", "test.sh").out())
        .contains("Failure: diagnostic: 'vector.mask' op expects only one operation to mask");
  }

  @Test
  void aMiscompileNeedsOnlyAReference() throws Exception {
    Tools.need("mlir-runner-22", "--version");
    assertThat(
            reduce(
                    "wrong-range-folding",
                    "input.mlir",
                    25,
                    "--reference",
                    "mlir-opt-22" + LOWER,
                    "--",
                    "sh",
                    "-c",
                    "mlir-opt-22 --scf-for-loop-range-folding" + LOWER)
                .out())
        .contains("Weakest tag: relax");
  }

  @Test
  void tritonCompilesWithNoGpuAndNoScript() throws Exception {
    Tools.need(Tools.PYTHON, "-c", "import triton");
    assertThat(
            reduce(
                    "triton-ptxas-cache-hint",
                    "input.ttgir",
                    6,
                    "--triton-compile",
                    "sm90",
                    "--target",
                    "sm80",
                    "--opt",
                    "triton")
                .out())
        .contains("Failure: compile-failure: ptxas: Modifier '.evict_first'")
        .containsPattern("sm80 +\\| may depend on the target");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          os.environ.get('ABLATION_TTGIR') | ir_override
          None                             | directory
          """)
  void aHarnessGetsTheCandidateByEitherMechanism(String override, String mechanism)
      throws Exception {
    Tools.need(Tools.PYTHON, "-c", "import triton");
    // It compiles where a real harness would launch, and fails while the binary has an exponential.
    Files.writeString(
        folder.resolve("harness.py"),
        """
        import os, sys, triton, triton.language as tl
        from triton.backends.compiler import GPUTarget

        @triton.jit
        def kernel(x, y, unused):
            at = tl.arange(0, 128)
            tl.store(x + at, tl.exp(tl.load(x + at)))
            tl.store(y + at, tl.load(y + at) * 3)

        source = triton.compiler.ASTSource(kernel, {"x": "*fp32", "y": "*fp32", "unused": "i32"})
        ptx = triton.compile(source, target=GPUTarget("cuda", 90, 32), options={"ir_override": OVERRIDE}).asm["ptx"]
        print("exponentials:", ptx.count("ex2."))
        sys.exit("ex2." in ptx)
        """
            .replace("OVERRIDE", override));
    Path cache = Files.createDirectory(folder.resolve("cache"));
    Tools.Result run =
        Tools.run(
            folder,
            "",
            List.of(
                "env",
                "TRITON_CACHE_DIR=" + cache,
                Tools.LAUNCHER,
                "--triton-harness",
                Tools.PYTHON + " harness.py",
                "--max-calls=25"));
    assertThat(run.err()).contains("overridden through " + mechanism);
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(folder.resolve("kernel.reduced.ttgir"))
        .content()
        .contains("math.exp", ": i32")
        .doesNotContain("arith.mulf");
    assertThat(cache).isEmptyDirectory();
  }
}

package dev.irreduce.reducer.internal.triton;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The failure that is reduced is the one that the user has. Most of these failures are bugs of
 * Triton 3.6. The tests that are tagged {@code any-triton} hold for every supported version.
 */
class TritonFailuresIT {
  @WorkingFolder Path folder;

  @BeforeEach
  void copyInputs() throws Exception {
    Tools.need(Tools.PYTHON, "-c", "import importlib.util as u; assert u.find_spec('triton')");
    try (Stream<Path> files = Files.list(Tools.ROOT.resolve("testdata/triton"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.copy(file, folder.resolve(String.valueOf(file.getFileName())));
      }
    }
  }

  private Tools.Result compile(String file, String target) throws Exception {
    return Tools.reduce(folder, file, "--triton-compile", target, "-o", "out", "--max-calls=12");
  }

  private Tools.Result harness(String script) throws Exception {
    return Tools.reduce(
        folder, "--triton-harness", Tools.PYTHON + " " + script, "-o", "out", "--max-calls=10");
  }

  private void edit(String file, String from, String to) throws Exception {
    Path path = folder.resolve(file);
    assertThat(path).content().contains(from);
    Files.writeString(path, Files.readString(path).replace(from, to));
  }

  @Test
  @Tag("any-triton")
  void aCleanCompileIsNoFailure() throws Exception {
    Tools.Result run = compile("sound.ttir", "cuda:100");
    assertThat(run.status()).as(run.err()).isEqualTo(3);
    assertThat(run.err()).contains("compiles for sm100 with no error");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aLogGivesTheTargetAndTheOptionsAndAnotherOptionIsTheControl() throws Exception {
    Tools.Result run =
        Tools.reduce(folder, "two-ctas.log", "--triton-compile", "sm80", "-o", "out");
    assertThat(run.err()).contains("the log's target is sm90", "num_ctas=2");
    assertThat(run.out()).contains("PlanCTA", "it is compiled with num_ctas=1");
    assertThat(folder.resolve("out")).content().contains("tt.dot");
  }

  @Test
  void aReproducerMayStartInsideAmdsStage() throws Exception {
    Tools.Result run = compile("amd-pointers.log", "hip:gfx942");
    assertThat(run.out()).as(run.err()).containsPattern("Failure: .*CanonicalizePointers");
    assertThat(folder.resolve("out")).content().contains("arith.select");
  }

  @Test
  void anotherFailureThanTheLogsIsRefused() throws Exception {
    edit("two-ctas.log", "CTA tiling is already determined", "another bug");
    Tools.Result run = compile("two-ctas.log", "sm90");
    assertThat(run.status()).as(run.err()).isEqualTo(3);
    assertThat(run.err()).contains("log's failure is not reproduced", "another bug", "CTA tiling");
  }

  @Test
  void aGluonLogRunsGluonsStage() throws Exception {
    String dump = "MLIR_ENABLE_DUMP=1 TRITON_CACHE_DIR=cache \"$0\" gl.py >gl.log 2>&1";
    Tools.run(folder, "", List.of("sh", "-c", dump, Tools.PYTHON));
    Tools.Result run = compile("gl.log", "sm90");
    assertThat(run.out()).as(run.err()).containsPattern("Failure: .*conflicting encodings");
  }

  @Test
  void theAutotunersFailingConfigurationIsReduced() throws Exception {
    // The first configuration has a dump key of its own. The other two share one.
    edit("tune.py", "Config({}", "Config({'N': 256}");
    edit("tune.py", "autotune([", "autotune([triton.Config({'N': 4}), ");
    edit("tune.py", "7, 1, 256,", "7, 1,");
    Tools.Result run = harness("tune.py");
    assertThat(run.err()).contains("compiled in 2 configurations");
    assertThat(run.out()).as(run.err()).contains("Failure: assertion");
    assertThat(folder.resolve("out"))
        .content()
        .contains("scf.for", "tt.reduce")
        .doesNotContain("ttg.");
  }

  @Test
  void variablesThatAScriptSetsBeforeItImportsTritonCount() throws Exception {
    Tools.Result run = harness("envset.py");
    assertThat(run.out()).as(run.err()).containsPattern("Failure: .*ptxas");
  }

  @Test
  @Tag("any-triton")
  void aHarnessThatPassesIsNoFailure() throws Exception {
    Files.writeString(
        folder.resolve("sound.py"),
        """
        import nogpu, triton, triton.language as tl
        nogpu.use("cuda", 90, 32)
        @triton.jit
        def k(x):
            tl.store(x, 1.0)
        k.warmup(nogpu.Ptr(tl.float32), grid=(1,))
        """);
    Tools.Result run = harness("sound.py");
    assertThat(run.status()).as(run.err()).isEqualTo(3);
    assertThat(run.err()).contains("two canaries confirm it");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aHarnessForAmdIsCheckedInItsAssembly() throws Exception {
    Files.writeString(
        folder.resolve("amd.py"),
        """
        import triton, triton.language as tl
        from triton.backends.compiler import GPUTarget
        @triton.jit
        def k(x):
            tl.store(x, 1.0)
        triton.compile(triton.compiler.ASTSource(k, {"x": "*fp32"}), GPUTarget("hip", "gfx942", 64))
        raise SystemExit(1)
        """);
    assertThat(harness("amd.py").err()).contains("through directory; two canaries confirm it");
  }

  @Test
  @Tag("any-triton")
  void tritonsBindingRunsAPass() throws Exception {
    edit("sound.ttir", "  tt.return", "  %dead = arith.mulf %v, %v : f32\n  tt.return");
    String script = "oracles/src/main/resources/dev/irreduce/oracles/internal/triton/triton_opt.py";
    Tools.Result run =
        Tools.run(
            folder,
            "",
            List.of(Tools.PYTHON, Tools.ROOT.resolve(script).toString(), "--cse", "sound.ttir"));
    assertThat(run.out()).as(run.err()).contains("arith.addf").doesNotContain("arith.mulf");
  }

  @Test
  void aTritonThatIsTooOldIsRefused() throws Exception {
    Files.writeString(folder.resolve("triton.py"), "__version__ = '3.3.1'\n");
    Tools.script(
        folder.resolve("python"), "PYTHONPATH='" + folder + "' exec '" + Tools.PYTHON + "' \"$@\"");
    Tools.Result run =
        Tools.reduce(folder, "--triton-harness", folder.resolve("python") + " tune.py");
    assertThat(run.status()).as(run.err()).isEqualTo(3);
    assertThat(run.err()).contains("has Triton 3.3.1, and reduce needs Triton 3.4 or later");
  }
}

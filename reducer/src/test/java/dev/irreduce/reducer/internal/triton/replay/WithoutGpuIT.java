package dev.irreduce.reducer.internal.triton.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two real miscompiles of Triton 3.6.0 are blamed and reduced with no GPU. */
class WithoutGpuIT {
  private static final Path KERNELS = Tools.ROOT.resolve("testdata/kernels");

  @WorkingFolder Path folder;

  @BeforeEach
  void needTriton() throws Exception {
    Tools.need(Tools.PYTHON, "-c", "import triton; assert triton.__version__ == '3.6.0'");
  }

  private Tools.Result reduce(String group, String name) throws Exception {
    String kernel = KERNELS.resolve(group + "/" + name + ".ttir").toString();
    Tools.run(folder, "", List.of("python3", KERNELS + "/make_launch.py", ".", kernel));
    return Tools.reduce(
        folder,
        kernel,
        "--triton-compile=sm90",
        "--launch=" + name + "/launch.json",
        "--interpret",
        "--run-dir=run",
        "-o",
        "out.ttir");
  }

  @ParameterizedTest
  @CsvSource({"running-sum, optimize_thread_locality", "split-k-flatten, fuse_nested_loops"})
  void thePassIsNamedAndTheKernelShrinks(String name, String pass) throws Exception {
    Tools.Result run = reduce("miscompiled", name);
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.err())
        .contains(
            "disagrees with the TTIR is " + pass + ":", "if the pass " + pass + " is left out");
    assertThat(Tools.ops(folder.resolve("out.ttir"))).isLessThanOrEqualTo(25);
    assertThat(folder.resolve("run/attempts.jsonl"))
        .content()
        .as("edits guided by values take the place of the cut")
        .contains("\"observed-constants\"")
        .doesNotContain("\"cut\"");
    assertThat(
            Tools.reduce(folder, "eval", "run/repro/kernel.ttir", "--launch=run/repro/launch.json")
                .status())
        .isZero();
    assertThat(Tools.reduce(folder, "verify", "run").status()).isZero();
  }

  @Test
  void aCorrectKernelIsRefused() throws Exception {
    Tools.Result run = reduce("correct", "matmul");
    assertThat(run.status()).isEqualTo(3);
    assertThat(run.err()).contains("TTGIR computes the same as its TTIR");
  }
}

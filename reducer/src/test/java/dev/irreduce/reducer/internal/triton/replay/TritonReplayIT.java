package dev.irreduce.reducer.internal.triton.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Capture and replay with the real Triton, on the stand-in GPU of testdata/miscompiles. */
class TritonReplayIT {
  private static final Path STAND_IN = Tools.ROOT.resolve("testdata/miscompiles/stand-in");

  @WorkingFolder Path folder;

  @BeforeEach
  void copyScript() throws Exception {
    Tools.need(Tools.PYTHON, "-c", "import importlib.util as u; assert u.find_spec('triton')");
    for (String name : List.of("test.py", "gpu.py", "torch.py")) {
      Files.copy(STAND_IN.resolve(name), folder.resolve(name));
    }
  }

  /** The stand-in reads its symptom from a variable, which replay passes on as it does Triton's. */
  private Tools.Result reduce(String symptom, String sizes, String... more) throws Exception {
    String harness = "TRITON_STAND_IN=" + symptom + " " + Tools.PYTHON + " test.py " + sizes;
    Stream<String> usual = Stream.of("--triton-harness", harness, "--run-dir=run");
    return Tools.reduce(folder, Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
  }

  @Test
  @Tag("any-triton")
  void aWrongResultIsReducedResumedVerifiedAndReproduced() throws Exception {
    Tools.Result begun = reduce("wrong", "64 16384", "--max-calls=4");
    assertThat(begun.err()).contains("Kernel flip is miscompiled", "if ptxas runs at -O0");

    // The script is not run again.
    Files.writeString(
        folder.resolve("gpu.py"),
        "\nassert 'test.py' not in __import__('sys').argv\n",
        StandardOpenOption.APPEND);
    Tools.Result run = Tools.reduce(folder, "resume", "run", "--max-calls=25");
    assertThat(run.out()).as(run.err()).contains("arith.xori", "repro.py (confirmed");
    assertThat(folder.resolve("run/repro/kernel.ttir"))
        .content()
        .doesNotContain("reduce.arg", "loc(");
    assertThat(Files.size(folder.resolve("run/repro/data.bin"))).isLessThanOrEqualTo(4096);

    List<String> repro =
        List.of("env", "TRITON_CACHE_DIR=cache", Tools.PYTHON, "run/repro/repro.py");
    assertThat(Tools.run(folder, "", repro).out())
        .contains("expected 5", "actual 7", "FAIL: 1 wrong");
    assertThat(
            Tools.run(folder, "", Stream.concat(repro.stream(), Stream.of("--control")).toList())
                .out())
        .contains("PASS");

    Tools.Result verified = Tools.reduce(folder, "verify", "run");
    assertThat(verified.status()).as(verified.err()).isZero();
    Files.write(folder.resolve("run/launch/data.bin"), new byte[1 << 16]);
    assertThat(Tools.reduce(folder, "verify", "run").err()).contains("has been altered");
  }

  @Test
  void theLauncherSurvivesFaults() throws Exception {
    Tools.Result run = reduce("faulted", "64 64", "--max-calls=4");
    assertThat(run.out()).as(run.err()).contains("the GPU faults", "repro.py (confirmed");
  }

  @Test
  void aLaunchOverTheLimitIsRefusedAndTheHarnessStaysTheTest() throws Exception {
    Tools.Result run = reduce("none", "64 " + (65 << 20));
    assertThat(run.err())
        .contains("its tensors take 260 MB, and the limit for a launch is 256 MB")
        .contains("the harness stays the test");
  }

  @Test
  void anOutputNamedTtgirGetsTtgir() throws Exception {
    Tools.Result run =
        reduce("wrong", "64 64", "--kernel=flip", "-o", "out.ttgir", "--max-calls=1");
    assertThat(run.err()).contains("is miscompiled", "as the output is to be TTGIR");
    assertThat(folder.resolve("out.ttgir")).content().contains("ttg.num-warps");
  }
}

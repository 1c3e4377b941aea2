package dev.irreduce.reducer.internal.triton.replay;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.judge.Control;
import dev.irreduce.reducer.internal.spec.TestOracles;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whose fault a launch is, and which candidates the oracle then accepts. */
class DiagnosisTest {
  /** Each program stores the smaller of its id and 2. */
  private static final String KERNEL =
      """
      #here = loc("test.py":7:4)
      tt.func public @k(%out: !tt.ptr<i32>) {
        %two = arith.constant 2 : i32
        %id = tt.get_program_id x : i32
        %least = arith.minsi %id, %two : i32
        %at = tt.addptr %out, %id : !tt.ptr<i32>, i32
        tt.store %at, %least : !tt.ptr<i32> loc(#here)
        tt.return
      }
      """;

  @TempDir Path folder;

  private PretendGpu gpu = new PretendGpu((text, options) -> text);
  private String override = "";
  private String verdict = "";

  /** The pass {@code culprit} forgets the minimum, if {@code enabler} has run before it. */
  private static String miscompile(String text, JsonNode options) {
    return options.path(Cure.WITHOUT_PASS).asText().matches("enabler|culprit")
        ? text
        : text.replaceAll("minsi (\\S+), \\S+", "minsi $1, $1");
  }

  /** Captures a launch on the GPU of the script, with room for four numbers, and examines it. */
  private Optional<Diagnosis.Found> diagnose(String text, int programs, PretendGpu ofScript)
      throws Exception {
    KernelLaunch launch =
        new KernelLaunch(
            List.of(programs, 1, 1),
            Json.object().put("num_warps", 4).put("num_stages", 3),
            List.of(KernelLaunch.Argument.pointer("out", "out.bin", 0)),
            Map.of("out.bin", new byte[16]));
    launch.write(folder.resolve(CapturedLaunch.LAUNCH));
    Files.writeString(folder.resolve(CapturedLaunch.KERNEL), text);
    Launcher.Launched seen = ofScript.launch(Program.parse("k", text), launch, Trial.PATIENCE);
    if (seen.end() == Launcher.End.RAN) {
      Files.write(
          Files.createDirectory(folder.resolve("after")).resolve("out.bin"),
          requireNonNull(seen.storages().get("out.bin")));
    } else {
      Files.writeString(folder.resolve("fault"), seen.message());
    }
    gpu.launched.clear();
    Diagnosis diagnosis =
        new Diagnosis(Program.parse("k", text).facts(), Optional.empty(), script -> gpu);
    CapturedLaunch.Script script =
        new CapturedLaunch.Script("k", "python", Json.object(), Map.of(), Map.of(), override);
    Optional<Diagnosis.Found> found = diagnosis.search(List.of(new CapturedLaunch(folder, script)));
    verdict = diagnosis.verdict();
    return found;
  }

  @Test
  void aLaunchThatAgreesIsNotReplayed() throws Exception {
    assertThat(diagnose(KERNEL, 4, gpu)).isEmpty();
    assertThat(verdict).startsWith("this is no miscompile: the GPU agrees").contains("the script");
    assertThat(gpu.launched).isEmpty();
  }

  @Test
  void undefinedBehaviourIsShownInThePythonSource() throws Exception {
    assertThat(diagnose(KERNEL, 5, gpu)).isEmpty();
    assertThat(verdict).contains("lies in kernel k", "test.py:7:4: ", "tt.store %at");
  }

  @Test
  void anUnknownOpIsNamed() throws Exception {
    assertThat(diagnose(KERNEL.replace("arith.minsi", "tt.novel"), 4, gpu)).isEmpty();
    assertThat(verdict).contains("cannot be told", "tt.novel");
  }

  @Test
  void aFailureThatReplayLosesIsNotBlamedOnTheScript() throws Exception {
    assertThat(diagnose(KERNEL, 4, new PretendGpu(DiagnosisTest::miscompile))).isEmpty();
    assertThat(verdict).contains("cannot be told", "but not when it is replayed");
  }

  @Test
  void irThatTheScriptSuppliesIsItsOwnFault() throws Exception {
    override = "faulty.ttgir";
    assertThat(diagnose(KERNEL, 4, new PretendGpu(DiagnosisTest::miscompile))).isEmpty();
    assertThat(verdict).contains("this is no miscompile", "faulty.ttgir");
  }

  @Test
  void aMiscompileIsNarrowedToTheWrongProgramAndItsPass() throws Exception {
    gpu = new PretendGpu(DiagnosisTest::miscompile);
    Diagnosis.Found found = diagnose(KERNEL, 4, gpu).orElseThrow();
    assertThat(found.kernel().source().raw()).doesNotContain("get_program_id");
    assertThat(found.miscompile().launch().grid()).containsExactly(1, 1, 1);
    assertThat(found.miscompile().launch().arguments().get(1).value()).contains("3");
    assertThat(found.miscompile().findings().describe())
        .contains("correctly if the pass culprit is left out", "with the TTIR is culprit");
  }

  @Test
  void theCuresAreTriedInOrderAndIdlePassesNeedNoLaunch() throws Exception {
    gpu = new PretendGpu(DiagnosisTest::miscompile);
    Diagnosis.Found found = diagnose(KERNEL, 4, gpu).orElseThrow();
    Subject subject = Subject.of(found.kernel(), found.miscompile().launch());
    gpu.launched.clear();
    Optional<Cure> cure =
        Cure.find(subject, gpu, List.of("enabler", "culprit", "idle"), Optional.empty());
    assertThat(cure.orElseThrow().condition()).isEqualTo("the pass culprit is left out");
    assertThat(String.join("\n", gpu.launched))
        .containsSubsequence("-O0", "\"num_stages\":1", "culprit", "culprit")
        .doesNotContain("idle", "enabler");
  }

  @Test
  void anEnablerThatRunsAgainLaterIsNotTakenForTheCulprit() throws Exception {
    gpu = new PretendGpu(DiagnosisTest::miscompile);
    Diagnosis.Found found = diagnose(KERNEL, 4, gpu).orElseThrow();
    Subject subject = Subject.of(found.kernel(), found.miscompile().launch());
    assertThat(Cure.find(subject, gpu, List.of("enabler", "culprit", "enabler"), Optional.empty()))
        .map(Cure::condition)
        .contains("the pass culprit is left out");
  }

  @Test
  void theOracleKeepsTheSymptomAndLaunchesNothingUndefined() throws Exception {
    gpu =
        new PretendGpu(
            (text, options) ->
                miscompile(text, options).replaceAll("maxsi (\\S+), \\S+", "divsi $1, %zero"));
    Diagnosis.Found found = diagnose(KERNEL, 4, gpu).orElseThrow();
    TestOracles oracles = new ReplayOracle(gpu, found.miscompile(), found.kernel()).withControl();
    String text = found.kernel().source().raw();
    Map<String, Verdict> verdicts =
        Map.of(
            text.replace("constant 2", "constant 1"), Verdict.SURVIVES,
            text.replace("minsi", "addi"), Verdict.DISAPPEARS,
            text.replace("minsi", "maxsi")
                    .replace("  %two =", "  %zero = arith.constant 0 : i32\n  %two ="),
                Verdict.CHANGES);
    for (Map.Entry<String, Verdict> each : verdicts.entrySet()) {
      assertThat(oracles.oracle().judge(Candidate.of(each.getKey(), Tag.RELAX)).verdict())
          .isEqualTo(each.getValue());
    }
    assertThat(oracles.controls().get(0).oracle().judge(Candidate.of(text, Tag.RELAX)))
        .matches(Control::passed);

    gpu.launched.clear();
    String undefined = text.replace("constant 2", "constant 0").replace("minsi", "divsi");
    for (String rejected : List.of(undefined, text.replaceAll("tt.store.*", ""), "module {\n}\n")) {
      assertThat(oracles.oracle().judge(Candidate.of(rejected, Tag.RELAX)).holds()).isFalse();
    }
    assertThat(gpu.launched).isEmpty();
  }

  @Test
  void aHitThatDoesNotRepeatIsNotTrusted() throws Exception {
    AtomicInteger hitsLeft = new AtomicInteger(Integer.MAX_VALUE);
    gpu =
        new PretendGpu(
            (text, options) -> hitsLeft.getAndDecrement() > 0 ? miscompile(text, options) : text);
    Diagnosis.Found found = diagnose(KERNEL, 4, gpu).orElseThrow();
    ReplayOracle oracle = new ReplayOracle(gpu, found.miscompile(), found.kernel());
    hitsLeft.set(1);
    assertThat(oracle.judge(Candidate.of(found.kernel().source().raw(), Tag.RELAX)).verdict())
        .isEqualTo(Verdict.DISAPPEARS);
  }
}

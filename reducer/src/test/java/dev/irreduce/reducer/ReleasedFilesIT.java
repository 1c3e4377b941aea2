package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Op;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Uses a copy of the files that {@code testdata/releases/record} stored for each release. */
class ReleasedFilesIT {
  private static final String RELEASES = "dev.irreduce.reducer.Releases#folders";
  private static final String SINCE_020 = "dev.irreduce.reducer.Releases#foldersSince020";

  @TempDir Path folder;

  private void copy(Path release) throws Exception {
    Tools.Result copied = Tools.run(folder, "", List.of("cp", "-R", release + "/files/.", "."));
    assertThat(copied.status()).as(copied.err()).isZero();
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void eachRunOpensVerifiesAndReports(Path release) throws Exception {
    copy(release);
    for (String name : List.of("finished", "stopped", "ablation")) {
      assertUsable(name);
    }
  }

  private void assertUsable(String name) throws Exception {
    Evidence run = Evidence.open(folder.resolve(name));
    List<Step> steps = run.steps();
    assertThat(steps).hasSameSizeAs(Files.readAllLines(run.folder().resolve("steps.jsonl")));
    assertThat(run.attempts()).anyMatch(Attempt::kept);
    assertThat(run.program(steps.get(0)).orElseThrow().text()).isEqualTo(read("input.mlir"));
    assertThat(run.program(steps.get(steps.size() - 1)).orElseThrow().text())
        .isEqualTo(read(name + ".mlir"));
    assertThat(run.verify().faultyStep()).isEmpty();

    Verification rerun = reducer().verify(run);
    assertThat(rerun.faultyStep()).as(rerun.summary()).isEmpty();
    assertThat(rerun.rerun()).isEqualTo(steps.size());

    assertThat(reduce("report", name).out()).contains("cannot hoist the lookup table");
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void theRecordedCommandLineStillVerifies(Path release) throws Exception {
    copy(release);
    assertThat(Evidence.open(folder.resolve("finished")).ending()).contains(Ending.FIXPOINT);
    assertThat(reduce("verify", "finished").out()).contains("verified");
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void theFinishedRunCanBeExplainedAndStillVerifies(Path release) throws Exception {
    copy(release);
    assertThat(reduce("explain", "finished", "--max-calls=12").out())
        .contains("The type `f16`: passes with `f32`");
    assertUsable("finished");
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void theStoppedRunGoesOnInTheSameChain(Path release) throws Exception {
    copy(release);
    Evidence run = Evidence.open(folder.resolve("stopped"));
    assertThat(run.ending()).contains(Ending.BUDGET_SPENT);
    String chain = read("stopped/steps.jsonl");

    reduce("resume", "stopped", "-o", "resumed.mlir");

    assertThat(run.ending()).contains(Ending.FIXPOINT);
    assertThat(read("stopped/steps.jsonl")).startsWith(chain);
    assertThat(read("resumed.mlir"))
        .contains("math.exp")
        .hasSizeLessThan(read("stopped.mlir").length());
    assertThat(reducer().verify(run).faultyStep()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void theManifestGivesTheSameVariants(Path release) throws Exception {
    copy(release);
    JsonNode result =
        new ObjectMapper()
            .readTree(reduce("ablate", "plan.yaml", "--json", "-o", "again.mlir").out());
    assertThat(result.get("smallest").asText()).isEqualTo("no-division");
    assertThat(result.get("variants").findValuesAsText("result"))
        .endsWith("survives", "survives", "gone");
    assertThat(read("again.mlir")).isEqualTo(read("ablation.mlir"));
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void theFactsStillGiveTypes(Path release) throws Exception {
    copy(release);
    Op peek = loader().load(folder.resolve("my.mlir")).ops().get(1);
    assertThat(peek.results().get(0).type()).contains("i32");
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void thePolicyStillNamesItsGap(Path release) throws Exception {
    copy(release);
    Path generated =
        Files.writeString(
            folder.resolve("generated.mlir"), read("my.mlir").replace(" saturate", ""));
    Diff diff =
        Diff.of(
            folder.resolve("my.mlir"), generated, loader(), List.of(folder.resolve("policy.yaml")));
    assertThat(diff.summary()).contains("saturation");
    assertThat(diff.verdict()).as(diff.summary()).isEqualTo(Diff.Verdict.FAIL_COMPILER_BUG);
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void thePatternsStillAddAFact(Path release) throws Exception {
    copy(release);
    Report report =
        Inspector.standard()
            .withPatterns(List.of(folder.resolve("patterns.yaml")))
            .inspect(List.of(folder.resolve("my.mlir")));
    assertThat(report.json()).contains("\"peeks\":1");
  }

  @ParameterizedTest
  @MethodSource(SINCE_020)
  void theControlIsStillCheckedAfterAResume(Path release) throws Exception {
    copy(release);
    assertThat(reduce("resume", "controlled").out()).contains("Passes if", "grep -q math.exp");
    assertThat(reduce("verify", "controlled").out()).contains("verified");
  }

  @ParameterizedTest
  @MethodSource(SINCE_020)
  void theExplanationIsStillInTheReport(Path release) throws Exception {
    copy(release);
    assertUsable("explained");
    assertThat(reduce("report", "explained").out()).contains("passes with `f32`");
  }

  @ParameterizedTest
  @MethodSource(SINCE_020)
  void theTriageStillKnowsItsBug(Path release) throws Exception {
    copy(release);
    Files.copy(folder.resolve("finished.mlir"), folder.resolve("night/new.mlir"));
    Tools.Result night =
        reduce("triage", "night", "--oracle", "crash.sh", "--run-dir", "bugs", "--fail-on-new");
    assertThat(night.out()).contains("1 bug, 0 new");
    assertThat(read("bugs/groups.tsv"))
        .contains("night/fails.mlir\tbug-001", "night/new.mlir\tbug-001", "passes.mlir\tPASS");
    assertThat(reduce("verify", "bugs/bug-001").out()).contains("verified");
  }

  @ParameterizedTest
  @MethodSource(SINCE_020)
  void theGuessesAndTheLaunchAreStillRead(Path release) throws Exception {
    copy(release);
    assertThat(Facts.none().plus(folder.resolve("guessed.facts")).text())
        .contains("guess op peek : result=element(first)");
    assertThat(reduce("eval", "kernel.ttir", "--launch", "launch.json").out())
        .contains("to.bin+4: 7");
  }

  private Reducer reducer() {
    return Reducer.using(ExternalOracle.script("crash.sh", List.of()).withDirectory(folder));
  }

  private Loader loader() throws IOException {
    return Loader.standard().withFacts(Facts.bundled().plus(folder.resolve("my.facts")));
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  /** The stored runs find their script on the path. */
  private Tools.Result reduce(String... arguments) throws Exception {
    Stream<String> launcher =
        Stream.of("env", "PATH=" + folder + ":" + System.getenv("PATH"), Tools.LAUNCHER);
    Tools.Result result =
        Tools.run(folder, "", Stream.concat(launcher, Stream.of(arguments)).toList());
    assertThat(result.status()).as(result.out() + result.err()).isZero();
    return result;
  }
}

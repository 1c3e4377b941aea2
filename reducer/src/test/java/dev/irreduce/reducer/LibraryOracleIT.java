package dev.irreduce.reducer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.oracles.CalibratedOracle;
import dev.irreduce.oracles.Candidate;
import dev.irreduce.oracles.Failure;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests that are processes, used from a program: opened, shared and reopened. */
class LibraryOracleIT {
  private static final Program INPUT =
      Program.parse("a.mlir", "x.noise\nx.bug\nx.more\nx.keep\nx.last\n");
  private static final String CRASH =
      "grep -q x.bug \"$1\" || exit 0; echo 'LLVM ERROR: no room for 12 tiles' >&2; exit 1";

  @TempDir Path folder;

  private ExternalOracle script(String name, String body) throws Exception {
    Tools.script(folder.resolve(name), body);
    return ExternalOracle.script(name, List.of()).withDirectory(folder);
  }

  @Test
  void anOpenOracleJudgesAnyCandidateAndNamesTheFailure() throws Exception {
    Candidate mine =
        new Candidate() {
          @Override
          public String text() {
            return "x.bug";
          }

          @Override
          public byte[] bytes() {
            return text().getBytes(UTF_8);
          }

          @Override
          public Tag tag() {
            return Tag.RELAX;
          }

          @Override
          public String expectation() {
            return "{}";
          }

          @Override
          public boolean isDescribed() {
            return false;
          }
        };
    try (CalibratedOracle oracle = script("a.sh", CRASH).open(INPUT);
        CalibratedOracle alike = script("b.sh", CRASH.replace("12", "7")).open(INPUT);
        CalibratedOracle other = script("c.sh", CRASH.replace("room", "name")).open(INPUT)) {
      assertThat(oracle.judge(mine).verdict()).isEqualTo(Verdict.SURVIVES);
      assertThat(oracle.judge(Candidate.of("x.fine", Tag.RELAX)).verdict())
          .isEqualTo(Verdict.DISAPPEARS);
      Failure failure = oracle.failure().orElseThrow();
      assertThat(failure.signal()).isEqualTo(Signal.COMPILE_FAILURE);
      assertThat(failure.message()).isEqualTo("LLVM ERROR: no room for N tiles");
      assertThat(failure.frames()).isEmpty();
      assertThat(failure.matches(alike.failure().orElseThrow())).isTrue();
      assertThat(failure.matches(other.failure().orElseThrow())).isFalse();
    }
  }

  @Test
  void anOpenOracleCombinesWithJavaCode() throws Exception {
    try (CalibratedOracle crash = script("a.sh", CRASH).open(INPUT)) {
      Oracle both =
          candidate ->
              candidate.text().contains("x.keep")
                  ? crash.judge(candidate)
                  : Outcome.of(Verdict.DISAPPEARS, "");
      assertThat(Reducer.using(both).reduce(INPUT).program().text()).isEqualTo("x.bug\nx.keep\n");
      assertThat(Reducer.using(crash).reduce(INPUT).failure()).isEqualTo(crash.failure());
    }
  }

  @Test
  void anOpenWrongResultOracleAcceptsItsOwnInput() throws Exception {
    ExternalOracle test = script("a.sh", "! grep -q x.bug \"$1\"").withSignal(Signal.WRONG_RESULT);
    try (CalibratedOracle wrong = test.open(INPUT)) {
      assertThat(Reducer.using(wrong).reduce(INPUT).ending()).isEqualTo(Ending.FIXPOINT);
    }
  }

  @Test
  void reductionsThatShareAPoolTakeTurnsAndLeaveNothing() throws Exception {
    Path scratch = Files.createDirectory(folder.resolve("scratch"));
    // A lock would not do, as a call that ran ahead may be killed while it holds one.
    String alone =
        """
        echo "$1" >%1$s/latest; sleep 0.02; [ "$(cat %1$s/latest)" = "$1" ] || touch %1$s/clash
        """
            .formatted(folder);
    ExecutorService threads = Executors.newFixedThreadPool(2);
    try (CallPool pool = CallPool.open(1, scratch)) {
      Reducer reducer = Reducer.using(script("a.sh", alone + CRASH).withPool(pool)).withJobs(2);
      Future<Reduction> first = threads.submit(() -> reducer.reduce(INPUT));
      Future<Reduction> second = threads.submit(() -> reducer.reduce(INPUT));
      assertThat(first.get().program().text()).isEqualTo("x.bug\n");
      assertThat(second.get().program().text()).isEqualTo("x.bug\n");
      assertThat(scratch.toFile().list()).hasSize(1);
    } finally {
      threads.shutdownNow();
    }
    assertThat(folder.resolve("clash")).doesNotExist();
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void aRunIsReopenedWithItsTestAndSettings() throws Exception {
    ExternalOracle test =
        script("a.sh", "cat \"$1\"")
            .withMatch(Pattern.compile("X.BUG", Pattern.CASE_INSENSITIVE))
            .withTimeout(Duration.ofMinutes(1));
    Reducer reducer =
        Reducer.using(test).withKeep(List.of(Pattern.compile("x.keep"))).withMaxCalls(1);
    reducer.withRunDir(folder.resolve("run")).reduce(INPUT);
    reducer.withRunDir(folder.resolve("typed")).reduce(INPUT);
    Evidence run = Evidence.open(folder.resolve("run"));
    assertThat(run.ending()).contains(Ending.BUDGET_SPENT);

    Reduction result = Reducer.reopen(run).orElseThrow().resume(run);

    assertThat(result.program().text()).isEqualTo("x.bug\nx.keep\n");
    assertThat(result.command()).containsExactly(folder.resolve("a.sh").toString(), "{}");
    Tools.Result resumed = Tools.reduce(folder, "resume", "typed");
    assertThat(resumed.status()).as(resumed.err()).isZero();
    assertThat(folder.resolve("typed/a.reduced.mlir")).hasContent("x.bug\nx.keep\n");
  }

  @Test
  void aRunOfAnOracleInJavaCannotBeReopened() throws Exception {
    Reducer.using(Oracle.of(text -> text.contains("x.bug")))
        .withRunDir(folder.resolve("run"))
        .reduce(INPUT);
    assertThat(Reducer.reopen(Evidence.open(folder.resolve("run")))).isEmpty();
  }

  @Test
  void aProgramsRunGetsALitTestForItsMatch() throws Exception {
    Tools.script(folder.resolve("my-opt"), "cat \"$1\"");
    ExternalOracle test =
        ExternalOracle.command(List.of(folder.resolve("my-opt").toString()))
            .withMatch(Pattern.compile("x.bug"));
    Reducer.using(test).withNoOpt().withRunDir(folder.resolve("run")).reduce(INPUT);
    assertThat(folder.resolve("run/test.mlir")).content().contains("not grep -E -e x.bug");
  }

  @Test
  void aManifestRunsWithItsOwnTest() throws Exception {
    script("a.sh", CRASH);
    Files.writeString(folder.resolve("a.mlir"), INPUT.text());
    String plan =
        """
        baseline: {file: a.mlir, command: sh a.sh}
        variants:
          - {id: quiet, hypothesis: h, oracle_mode: relax, edits: [{delete: x.noise}]}
          - {id: cured, base: quiet, hypothesis: h, oracle_mode: relax, edits: [{delete: x.bug}]}
        """;
    Path file = Files.writeString(folder.resolve("plan.yaml"), plan);
    Manifest manifest = Manifest.read(file, Loader.standard());
    assertThat(Reducer.using(manifest.test()).ablate(manifest, "").chosen()).isEqualTo("quiet");

    Files.writeString(file, plan.replace("sh a.sh", "sh a.sh, options: [--match=x]"));
    assertThatThrownBy(Manifest.read(file, Loader.standard())::test)
        .hasMessageContaining("'options'");
  }
}

package dev.irreduce.reducer.internal.triage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.reducer.Evidence;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.TriageResult;
import dev.irreduce.reducer.internal.cli.InProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TriageTest {
  @TempDir Path folder;
  private Pile pile;

  @BeforeEach
  void setUp() throws IOException {
    pile = new Pile(folder);
  }

  private static List<Integer> counts(JsonNode json) {
    return Stream.of("groups", "new", "fixed").map(name -> json.get(name).asInt()).toList();
  }

  @Test
  void filesAreGroupedByTheCodeAtFault() throws IOException {
    pile.add("fold1.mlir", "--a", "x", "y", "fold")
        .add("fold2.mlir", "--b", "fold")
        .add("wide.mlir", "--a --lower", "x", "wide")
        .add("both1.mlir", "--lower", "both")
        .add("both2.mlir", "--lower-more", "both", "x")
        .add("passes.mlir", "--a", "wide")
        .add("invalid.mlir", "--lower", "bad");
    JsonNode json = pile.json("--run-lines");
    assertThat(pile.groups().values())
        .containsExactlyInAnyOrder(
            List.of("fold2.mlir", "fold1.mlir"),
            List.of("both1.mlir", "both2.mlir"),
            List.of("wide.mlir"),
            List.of("passes.mlir"),
            List.of("invalid.mlir"));
    assertThat(pile.groups())
        .containsEntry("PASS", List.of("passes.mlir"))
        .containsEntry("INVALID", List.of("invalid.mlir"));
    assertThat(counts(json)).containsExactly(3, 3, 0);
    assertThat(json.at("/bugs/2/pass").asText()).isEqualTo("lower");
    assertThat(json.get("calls").asInt()).isBetween(pile.calls().size(), 200);
    assertThat(pile.run.resolve("index.md"))
        .content()
        .contains("[bug-001](bug-001/report.md)", "fails under the other's pass", "\"t.wide\"()");
    assertThat(InProcess.reduce("verify", pile.run.resolve("bug-003")).status()).isZero();
    assertThat(InProcess.reduce("report", pile.run.resolve("bug-003")).out()).contains("t.wide");
  }

  @Test
  void oneMessageFromTwoPassesIsTwoBugsUnlessEachFileFailsInBoth() throws IOException {
    pile.rebuild("raise:*t.one*)", "raise:*t.one*t.x*)");
    pile.add("a.mlir", "--lower", "one").add("b.mlir", "--raise", "one", "x").json("--run-lines");
    assertThat(pile.groups()).hasSize(2);
  }

  @Test
  void aCrashWithoutAStackIsSplitByTheOpsThatItNeeds() throws IOException {
    pile.add("left1.mlir", "--break", "left")
        .add("left2.mlir", "--break", "x", "left")
        .add("right1.mlir", "--break", "x", "right")
        .add("right2.mlir", "--break", "y", "z", "right")
        .json("--run-lines");
    assertThat(pile.groups().values())
        .containsExactly(
            List.of("left1.mlir", "left2.mlir"), List.of("right1.mlir", "right2.mlir"));
  }

  @Test
  void filesThatAreStillLargeAreNeitherMergedNorSplitByTheirOps() throws IOException {
    String[] filler =
        IntStream.range(0, 20).mapToObj(number -> "x" + number).toArray(String[]::new);
    Function<String, String[]> ops =
        more -> Stream.concat(Stream.of(filler), Stream.of(more.split(" "))).toArray(String[]::new);
    pile.add("a.mlir", "--lower", ops.apply("one")).add("b.mlir", "--lower", ops.apply("one both"));
    pile.add("c.mlir", "--break", ops.apply("left")).add("d.mlir", "--break", ops.apply("right"));
    pile.rebuild("refuse \"'t.both' op has two results\"", "exit 139");
    pile.json("--run-lines", "--max-calls", "0");
    assertThat(pile.groups().values())
        .containsExactly(List.of("c.mlir", "d.mlir"), List.of("a.mlir"), List.of("b.mlir"));
    assertThat(counts(pile.json("--run-lines"))).containsExactly(4, 1, 0);
  }

  @Test
  void theNextNightRunsOnlyNewFilesAndReducesOnlyNewBugs() throws IOException {
    pile.add("old.mlir", "--a", "fold").add("fine.mlir", "--a", "x");
    assertThat(pile.triage("--run-lines", "--fail-on-new").status()).isEqualTo(1);
    pile.calls();
    assertThat(pile.triage("--run-lines", "--fail-on-new").status()).isZero();
    assertThat(pile.calls()).isEmpty();

    pile.add("again.mlir", "--b", "x", "fold").add("new.mlir", "--lower", "wide");
    assertThat(counts(pile.json("--run-lines"))).containsExactly(2, 1, 0);
    assertThat(pile.calls().stream().filter(name -> !name.equals("new.mlir")))
        .containsExactly("again.mlir", "again.mlir");
    assertThat(pile.groups().keySet()).containsExactly("bug-002", "bug-001", "PASS");
    assertThat(pile.groups()).containsEntry("bug-001", List.of("old.mlir", "again.mlir"));
  }

  @Test
  void filesThatHaveMovedAreKnownAndOneThatHasChangedIsNot() throws IOException {
    pile.add("a.mlir", "--a", "fold").add("b.mlir", "--a", "x").json("--run-lines");
    pile.calls();
    Files.move(
        pile.files.resolve("a.mlir"),
        Files.createDirectory(pile.files.resolve("old")).resolve("a.mlir"));
    pile.add("b.mlir", "--a", "x", "fold").json("--run-lines");
    assertThat(pile.calls()).containsOnly("b.mlir");
    assertThat(pile.groups()).isEqualTo(Map.of("bug-001", List.of("a.mlir", "b.mlir")));
  }

  @Test
  void aRebuildBehindAScriptShowsWhatIsFixedAndHowTheRestLook() throws IOException {
    Path script = Tools.script(folder.resolve("test.sh"), pile.tool + " --lower \"$1\"");
    pile.add("fold.mlir", "", "fold").add("hides.mlir", "", "fold", "both");
    pile.add("wide.mlir", "", "wide").json("--oracle", script);

    pile.rebuild("*t.fold*)", "*t.mended*)");
    pile.rebuild("crash widen", "crash renamed");
    pile.add("wide2.mlir", "", "x", "wide");
    assertThat(counts(pile.json("--oracle", script))).containsExactly(2, 1, 1);
    assertThat(pile.groups())
        .containsEntry("bug-002", List.of("wide.mlir", "wide2.mlir"))
        .containsEntry("bug-003", List.of("hides.mlir"))
        .containsEntry("PASS", List.of("fold.mlir"));
    assertThat(pile.run.resolve("index.md")).content().contains("## Fixed", "t::renamed");

    pile.rebuild("*t.mended*)", "*t.fold*)");
    JsonNode back = pile.json("--oracle", script);
    assertThat(counts(back)).containsExactly(3, 1, 0);
    assertThat(back.at("/bugs/0/name").asText()).isEqualTo("bug-001");
  }

  @Test
  void recheckFindsAFixThatNoProgramShows() throws IOException {
    Path flag = folder.resolve("fixed");
    Path script =
        Tools.script(folder.resolve("test.sh"), "[ -e " + flag + " ] || " + pile.tool + " --a $1");
    pile.add("fold.mlir", "", "fold").json("--oracle", script);
    Files.createFile(flag);
    assertThat(counts(pile.json("--oracle", script))).containsExactly(1, 0, 0);
    assertThat(counts(pile.json("--oracle", script, "--recheck"))).containsExactly(0, 0, 1);
  }

  @Test
  void aScriptThatExitsWithZeroOnTheFailureWorksToo() throws IOException {
    Path script =
        Tools.script(folder.resolve("test.sh"), pile.tool + " --lower $1 2>&1 | grep -q Stack");
    pile.add("a.mlir", "", "fold").add("b.mlir", "", "x", "wide").add("c.mlir", "", "x");
    pile.json("--oracle", script);
    assertThat(pile.groups().values())
        .containsExactly(List.of("a.mlir"), List.of("b.mlir"), List.of("c.mlir"));
    assertThat(pile.groups()).containsKey("PASS");
  }

  @Test
  void anErrorOfATestThatVerifiesNothingIsABug() throws IOException {
    Path script =
        Tools.script(
            folder.resolve("test.sh"),
            "! grep -q t.one $1 || { echo \"$1:1:1: error: 't.one' op is wrong\" >&2; exit 1; }");
    pile.add("a.mlir", "", "one", "x").json("--oracle", script);
    assertThat(pile.groups()).containsOnlyKeys("bug-001");
  }

  @Test
  void aControlThatPassesOnOnlySomeFilesSplitsThem() throws IOException {
    pile.add("a.mlir", "--a", "fold").add("b.mlir", "--a", "fold", "old");
    pile.json("--run-lines", "--must-pass", "! grep -q t.old {}");
    assertThat(pile.groups().values()).containsExactly(List.of("a.mlir"), List.of("b.mlir"));
    assertThat(pile.run.resolve("bug-002/report.md")).exists();
  }

  @Test
  void wrongResultsAreGroupedByTheirOpsAndACrashBesideThemIsKept() throws IOException {
    Path script =
        Tools.script(
            folder.resolve("test.sh"),
            pile.tool + " --a $1 >/dev/null || exit $?; grep -c 't.left\\|t.right' $1; true");
    pile.add("a.mlir", "", "left").add("b.mlir", "", "x", "left").add("c.mlir", "", "x", "right");
    pile.add("d.mlir", "", "fold").add("e.mlir", "", "x");
    pile.json("--oracle", script, "--reference", "echo 0 # {}");
    assertThat(pile.groups()).containsEntry("PASS", List.of("e.mlir"));
    assertThat(pile.groups().values()).contains(List.of("d.mlir"), List.of("c.mlir"));
  }

  @Test
  void anotherFileIsReducedIfTheSmallestCannotBe() throws IOException {
    // The tool fails on the first file only for the two calls that sort it.
    pile.rebuild(
        "refuse() {",
        "[ \"${file##*/}\" != a.mlir ] || [ $(grep -c a.mlir \"$0.calls\") -le 2 ] || exit 0\n"
            + "refuse() {");
    pile.add("a.mlir", "--a", "fold").add("b.mlir", "--a", "fold", "x").json("--run-lines");
    assertThat(pile.groups()).containsEntry("bug-001", List.of("b.mlir", "a.mlir"));
  }

  @Test
  void aBadFileCostsOnlyItselfAndNamesStayText() throws Exception {
    pile.add("<b>[x](y)\t|\n.mlir", "--a", "fold");
    Files.write(pile.files.resolve("binary"), new byte[] {0, 1, 2, 0, -1, 0, 0, 7});
    Files.createSymbolicLink(pile.files.resolve("dangling.mlir"), Path.of("nowhere"));
    Files.writeString(pile.files.resolve("no-line.mlir"), "module {}");
    Tools.run(pile.files, "", List.of("sh", "-c", "mkfifo pipe; truncate -s 300M huge.mlir"));
    assertThat(pile.json("--run-lines").get("untested").asInt()).isEqualTo(5);
    assertThat(pile.groups().get("INVALID"))
        .containsExactly("binary", "dangling.mlir", "huge.mlir", "no-line.mlir", "pipe");
    assertThat(pile.groups().values()).contains(List.of("<b>[x](y)\\u{9}|\\u{a}.mlir"));
    assertThat(pile.run.resolve("index.html"))
        .content()
        .contains("&lt;b&gt;", "over the limit of 256 MiB", "has no '// RUN:' line")
        .doesNotContain("<b>");
  }

  @Test
  void aTestThatCannotRunIsAnErrorAndNotAQuietNight() throws IOException {
    pile.add("a.mlir", "--a", "fold");
    Tools.Result missing = pile.triage("--", "no-such-opt", "--a");
    assertThat(missing.status()).isEqualTo(3);
    assertThat(missing.err()).contains("none of the new files could be tested", "no-such-opt");
    assertThat(pile.triage("--", "sh", "-c", "echo no licence >&2; exit 2").err())
        .contains("fails on an empty module too: exit 2: no licence");
    assertThat(pile.triage().err()).contains("no test given", "--run-lines");
    assertThat(pile.calls()).isEmpty();
    assertThat(InProcess.reduce("triage", pile.files, "--run-dir", folder, "--run-lines").err())
        .contains("is neither empty nor the folder of a triage");
  }

  @Test
  void aLaterTriageFinishesWhatALimitLeft() throws IOException {
    pile.add("a.mlir", "--a", "x", "y", "fold");
    assertThat(pile.triage("--run-lines", "--max-time", "1ms").out())
        .contains("triage: 1 file to run");
    assertThat(pile.triage("--run-lines", "--max-calls", "0").out())
        .contains("1 new", "1 reduction to finish");
    assertThat(pile.triage("--run-lines").out()).contains("0 new").doesNotContain("Left for");
    assertThat(Tools.ops(pile.run.resolve("bug-001/a.reduced.mlir"))).isEqualTo(1);
  }

  @Test
  void theLibraryTriagesWithAnOracleInJava() throws Exception {
    pile.add("a.mlir", "", "x", "left").add("b.mlir", "", "y", "right").add("c.mlir", "", "x");
    AtomicInteger calls = new AtomicInteger();
    TriageResult result =
        Reducer.using(
                Oracle.of(
                    text ->
                        calls.incrementAndGet() > 0
                            && (text.contains("t.left") || text.contains("t.right"))))
            .withRunDir(pile.run)
            .triage(List.of(pile.files), false);
    assertThat(result.groups().stream().map(TriageResult.Group::files))
        .containsExactly(
            List.of(pile.files.resolve("a.mlir").toString()),
            List.of(pile.files.resolve("b.mlir").toString()));
    assertThat(result.calls()).isEqualTo(calls.get());
    assertThat(Evidence.open(result.groups().get(1).evidence().orElseThrow()).report())
        .contains("t.right");
  }

  @Test
  void oneFileIsReducedByItsRunLine() throws IOException {
    Path file = pile.add("a.mlir", "--a --lower", "x", "wide").files.resolve("a.mlir");
    Tools.Result result = InProcess.reduce("pipeline", file, "--run-lines", "--run-dir", pile.run);
    assertThat(result.out()).contains("Passes:   lower\n");
    assertThat(Tools.ops(pile.files.resolve("a.reduced.mlir"))).isEqualTo(1);
    assertThat(InProcess.reduce("verify", pile.run).status()).isZero();
    assertThat(InProcess.reduce(file, "--run-lines", "--", "cat").err()).contains("give no other");
  }
}

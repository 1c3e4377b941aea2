package dev.irreduce.reducer.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.ExternalOracle;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The reports, the script and the lit test, as users get them. */
class ReportIT {
  private static final String INPUT = "x.a\nx.bug {note = \"<script>```|&\"}\nx.c\nx.d\n";
  private static final String FAIL = "{ echo 'error: it <b>broke</b>' >&2; exit 7; }";

  @WorkingFolder Path folder;
  private Path run;

  @BeforeEach
  void writeInput() throws IOException {
    Files.writeString(folder.resolve("in.mlir"), INPUT);
    run = folder.resolve("run");
  }

  private Tools.Result reduce(String file, String... more) throws Exception {
    Tools.Result result =
        Tools.reduce(
            folder,
            Stream.concat(Stream.of(file, "--run-dir", "run", "--no-opt"), Stream.of(more))
                .toArray(String[]::new));
    assertThat(result.status()).as(result.err()).isZero();
    return result;
  }

  private Tools.Result reproduce(Path in) throws Exception {
    return Tools.run(Path.of("/"), "", List.of(in.resolve("reproduce.sh").toString()));
  }

  private void assertShellcheckAcceptsTheScript() throws Exception {
    Tools.need("shellcheck", "--version");
    Tools.Result result = Tools.run(run, "", List.of("shellcheck", "reproduce.sh"));
    assertThat(result.status()).as(result.out()).isZero();
  }

  /** Runs the RUN lines as lit would, with the tools in the folder. */
  private int lit() throws Exception {
    String script =
        Files.readAllLines(run.resolve("test.mlir")).stream()
            .takeWhile(line -> !line.equals("// END."))
            .map(line -> line.substring("// RUN: ".length()).replace("%%", "\0"))
            .map(
                line -> line.replace("%s", "run/test.mlir").replace("%t", "out").replace('\0', '%'))
            .collect(Collectors.joining(" && ", "PATH=$PWD:$PATH; not() { ! \"$@\"; }; ", ""));
    return Tools.run(folder, "", List.of("sh", "-c", script)).status();
  }

  @Test
  void aMovedFolderGivesTheSameReportAndStillReproduces() throws Exception {
    Path test =
        Tools.script(
            folder.resolve("test.sh"),
            "grep -q x.bug \"$1\" || exit 0\n"
                + "grep -q x.c \"$1\" || { echo 'error: another' >&2; exit 7; }\n"
                + FAIL);
    assertThat(reduce("in.mlir", "--oracle", "test.sh").out()).contains("Report:   run/report.md");
    String markdown = Files.readString(run.resolve("report.md"));
    assertThat(markdown)
        .contains("error: it <b>broke</b>", "```diff", "x.a (1)", "findings/1.mlir", "-   1: x.bug")
        .containsPattern("x\\.bug .*\\| disappears +\\| needed")
        .containsPattern("x\\.c .*\\| changes +\\| no proof: it failed otherwise");
    assertThat(run.resolve("report.html"))
        .content()
        .contains("<svg", "&lt;script&gt;")
        .doesNotContain("<script", "<b>");
    assertThat(run.resolve("test.mlir")).doesNotExist();

    Path moved = Files.move(run, folder.resolve("it's moved"));
    Files.delete(test);
    Files.delete(moved.resolve("reproduce.sh"));
    Tools.Result again = Tools.reduce(folder, "report", "it's moved");
    assertThat(again.out()).isEqualTo(markdown);
    assertThat(again.err()).contains("it's moved/report.html");
    assertThat(reproduce(moved)).isEqualTo(new Tools.Result(7, "", "error: it <b>broke</b>\n"));
  }

  @Test
  void theSummaryIsTheReproducerTheFailureInItsOwnWordsAndThePaths() throws Exception {
    Tools.script(
        folder.resolve("test.sh"),
        "grep -q x.bug \"$1\" && { echo 'LLVM ERROR: 3 of an f16' >&2; exit 7; }; :");
    assertThat(reduce("in.mlir", "--oracle", "test.sh").out())
        .matches(
            """
            x.bug

            Failure: compile-failure: LLVM ERROR: 3 of an f16
            The cause was not checked; give a command that passes with --must-pass 'COMMAND \\{}'.
            Reduced 4 ops \\(\\d+ bytes\\) to 1 op \\(\\d+ bytes\\) in \\d+ oracle calls.
            Result:   in.reduced.mlir
            Report:   run/report.md \\(and .html\\)
            """);
    assertThat(run.resolve("report.md"))
        .content()
        .startsWith("# in.mlir: compile-failure: LLVM ERROR: 3 of an f16\n");
  }

  @Test
  void theSummaryHasTheErrorOfTheReproducerAndNotOfTheInput() throws Exception {
    Tools.script(
        folder.resolve("test.sh"),
        "grep -q x.bug \"$1\" || exit 0\n"
            + "echo \"$1:1:1: error: one of $(grep -c x. \"$1\") ops is bad\" >&2; exit 1");
    assertThat(reduce("in.mlir", "--oracle", "test.sh").out())
        .contains("Failure: diagnostic: one of 1 ops is bad\n");
  }

  @Test
  void theScriptPassesEveryWordAsTheRunDid() throws Exception {
    String name = "it's $(a) `b`.mlir";
    String word = "a 'b'\n$(c) \\ \"d\" cse{}";
    Files.move(folder.resolve("in.mlir"), folder.resolve(name));
    reduce(
        name,
        "--interesting",
        "exit-nonzero",
        "--",
        "sh",
        "-c",
        "printf '[%s]' \"$0\" \"$1\" \"${2##*/}\" *; cmp -s - {} && grep -q x.bug {} && exit 9; :",
        word,
        "",
        "--in={}");
    assertThat(reproduce(run))
        .isEqualTo(new Tools.Result(9, "[" + word + "][][" + name + "][" + name + "]", ""));
  }

  @Test
  void aTestThatNeedsItsFolderGetsLinksToIt() throws Exception {
    Files.writeString(folder.resolve("wanted"), "x.bug\n");
    reduce("in.mlir", "--", "grep", "-q", "-f", "wanted");
    assertThat(reproduce(run)).isEqualTo(new Tools.Result(0, "", ""));
    assertShellcheckAcceptsTheScript();
  }

  @Test
  void theLitTestFailsUntilTheToolIsFixed() throws Exception {
    Path tool = folder.resolve("toy-opt");
    Tools.script(tool, "[ \"$1\" = '--at=5%s of it' ] && grep -q x.bug \"$2\" && " + FAIL + "; :");
    reduce("in.mlir", "--", "./toy-opt", "--at=5%s of it");
    assertThat(run.resolve("test.mlir"))
        .content()
        .startsWith("// RUN: toy-opt '--at=5%%s of it' %s\n");
    assertThat(lit()).isEqualTo(7);
    Tools.script(tool, ":");
    assertThat(lit()).isZero();
  }

  @Test
  void aMatchInTheOutputOfAToolThatSucceedsFailsTheLitTest() throws Exception {
    Path tool = Tools.script(folder.resolve("toy-opt"), "sed -n s/x.bug/x.wrong/p \"$1\"");
    reduce("in.mlir", "--match", "x\\.wro+ng", "--", "./toy-opt");
    assertThat(lit()).isEqualTo(1);
    Tools.script(tool, "cat \"$1\"");
    assertThat(lit()).isZero();
  }

  @Test
  void aLibraryRunGetsTheSameLitTestAndTargetsAsACommand() throws Exception {
    Path tool = Tools.script(folder.resolve("toy-opt"), "sed -n s/x.bug/x.wrong/p \"$2\"");
    reduce("in.mlir", "--match", "x\\.wro+ng", "--target", "sm80", "--", tool.toString(), "gfx942");
    Path library = folder.resolve("library");
    Reducer.using(
            ExternalOracle.command(List.of(tool.toString(), "gfx942"))
                .withMatch(Pattern.compile("x\\.wro+ng"))
                .withTargets(List.of("sm80")))
        .withRunDir(library)
        .reduce(folder.resolve("in.mlir"));
    assertThat(library.resolve("test.mlir")).hasSameTextualContentAs(run.resolve("test.mlir"));
    for (Path each : List.of(run, library)) {
      assertThat(each.resolve("report.md"))
          .content()
          .containsPattern("GPU target +\\| (sm80, gfx942|gfx942, sm80)");
    }
  }

  @Test
  void aReferenceIsRunBesideTheTest() throws Exception {
    Path tool = Tools.script(folder.resolve("toy-opt"), "grep -c x.bug \"$1\"; :");
    reduce("in.mlir", "--reference", "echo 0 || cat {}", "--", "./toy-opt");
    assertThat(reproduce(run).out()).isEqualTo("0\n1\n");
    assertThat(run.resolve("report.md"))
        .content()
        .containsSubsequence(
            "the test ended", "```text\n1\n", "the reference ended", "```text\n0\n");
    assertThat(lit()).isEqualTo(1);
    Tools.script(tool, "echo 0");
    assertThat(lit()).isZero();
    assertShellcheckAcceptsTheScript();
  }

  @Test
  void aRunThatIsGoingCanBeReportedOn() throws Exception {
    // The test itself asks for the reports, so the run is sure to be in the middle of a call.
    Tools.script(
        folder.resolve("test.sh"),
        """
        cd "$(dirname "$0")"
        when=early; [ -e run/steps/0001.mlir ] && when=late
        [ -e $when.md ] || "$1" report run >$when.md 2>/dev/null
        grep -q x.bug "$2"
        """);
    reduce(
        "in.mlir",
        "--oracle",
        "test.sh",
        "--oracle-arg",
        Tools.LAUNCHER,
        "--timeout",
        "2m",
        "-j",
        "1");
    assertThat(folder.resolve("early.md")).content().contains("no failure confirmed yet");
    assertThat(folder.resolve("late.md")).content().contains("The run has not ended", "Step 1, to");
    assertThat(run.resolve("report.md"))
        .content()
        .contains("The run finished", "a smaller program may exist");
  }

  @Test
  void hugeAndMissingStepsAreNotRead() throws Exception {
    Files.writeString(folder.resolve("in.mlir"), "x.m {target = \"cuda:90\"}\n" + INPUT);
    reduce("in.mlir", "--", "grep", "-q", "x.bug");
    try (RandomAccessFile input =
        new RandomAccessFile(run.resolve("steps/0000.mlir").toFile(), "rw")) {
      input.setLength(3L << 30);
    }
    assertThat(Tools.reduce(folder, "report", "run").out())
        .contains("Too large to compare here", "Not compared")
        .containsPattern("GPU target +\\| cuda:90");
    Files.delete(run.resolve("steps/0000.mlir"));
    assertThat(Tools.reduce(folder, "report", "run").out()).contains("No diff: the IR", "x.bug");
  }

  @Test
  void aLargeRunStillFitsABugTracker() throws Exception {
    String pad = " {note = \"" + "<".repeat(300) + "\"}\n";
    Files.writeString(folder.resolve("in.mlir"), ("x.bug" + pad).repeat(2000));
    reduce(
        "in.mlir",
        "--max-calls",
        "12",
        "--interesting",
        "exit-zero",
        "--",
        "sh",
        "-c",
        "cat {}; [ $(wc -l <{}) -gt 900 ]");
    assertThat(run.resolve("report.md"))
        .content()
        .hasSizeLessThan(60_000)
        .contains("Stopped early", "That is abridged", "No op was probed")
        .doesNotContain("the search has tried");
  }

  @Test
  void aReportThatCannotBeWrittenCostsNoResult() throws Exception {
    Tools.script(
        folder.resolve("test.sh"),
        "mkdir -p \"$(dirname \"$0\")/run/report.md/in-the-way\"; grep -q x.bug \"$1\"");
    Tools.Result result = reduce("in.mlir", "--oracle", "test.sh");
    assertThat(result.err()).contains("its report was not written", "reduce report run");
    assertThat(result.out()).contains("Result:").doesNotContain("Report:");
    assertThat(folder.resolve("in.reduced.mlir")).content().contains("x.bug").doesNotContain("x.a");

    Tools.Result report = Tools.reduce(folder, "report", "run");
    assertThat(report.status()).isEqualTo(1);
    assertThat(report.out()).contains("Smallest reproducer");
    assertThat(report.err()).startsWith("reduce: cannot write the reports: ");
  }

  @Test
  void theSurveyOfTargetsIsShown() throws Exception {
    Tools.script(
        folder.resolve("test.sh"),
        "[ \"$REDUCE_TARGET\" = sm90 ] && grep -q x.bug \"$1\" && { echo 'LLVM ERROR: no' >&2; exit"
            + " 7; }; :");
    reduce("in.mlir", "--oracle", "test.sh", "--target", "sm90", "--target", "sm80");
    assertThat(run.resolve("report.md"))
        .content()
        .containsPattern("sm80 +\\| compiles")
        .containsPattern("GPU target +\\| sm90, sm80");
    assertThat(reproduce(run).status()).isEqualTo(7);
  }

  @Test
  void aTestThatOnlyReduceCanRunIsLeftToVerify() throws Exception {
    reduce("in.mlir", "--", "grep", "-q", "x.bug");
    Path header = run.resolve("run.json");
    Files.writeString(
        header, Files.readString(header).replaceFirst("\"words\" : \\[.*]", "\"words\" : []"));
    assertThat(Tools.reduce(folder, "report", "run").status()).isZero();
    assertThat(Tools.run(folder, "", List.of("env", "REDUCE=echo", "run/reproduce.sh")).out())
        .isEqualTo("verify --last " + run.toRealPath() + "\n");
  }

  @Test
  void aFolderThatIsNoRunIsBadInput() throws Exception {
    assertThat(Tools.reduce(folder, "report", "nothing"))
        .isEqualTo(new Tools.Result(2, "", "reduce: nothing: no such run folder\n"));
  }
}

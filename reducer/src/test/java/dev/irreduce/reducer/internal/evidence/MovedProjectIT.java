package dev.irreduce.reducer.internal.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Interesting;
import dev.irreduce.reducer.ExternalOracle;
import dev.irreduce.reducer.Reducer;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.internal.cli.InProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs whose project or run folder has been moved or copied. */
class MovedProjectIT {
  @TempDir Path folder;
  private Path original;

  /** Stops a run early. Its test notes in its own folder each call that it gets. */
  @BeforeEach
  void start() throws Exception {
    folder = folder.toRealPath();
    original = Files.createDirectory(folder.resolve("a"));
    sh("cp \"$0\"/input.mlir \"$0\"/crash.sh a; mkdir a/runs", Tools.ROOT + "/testdata/example");
    Tools.script(original.resolve("test.sh"), "cd \"${0%/*}\"; echo >>calls; sh crash.sh \"$1\"");
    Tools.script(original.resolve("good.sh"), "true");
    Reducer.using(ExternalOracle.script("test.sh", List.of()).withDirectory(original))
        .withMustPass(original + "/good.sh")
        .withDefaultFiles()
        .withRunDir(original.resolve("runs/r"))
        .withMaxCalls(2)
        .reduce(original.resolve("input.mlir"));
  }

  private String sh(String code, String argument) throws Exception {
    Tools.Result run = Tools.run(folder, "", List.of("sh", "-ec", code, argument));
    assertThat(run.status()).as(run.err()).isZero();
    return run.out();
  }

  private String contentsOf(String place) throws Exception {
    return sh("find \"$0\" -type f -exec cksum {} + | sort", place);
  }

  private Tools.Result reduce(String command, String run) {
    Tools.Result result = InProcess.reduce(command, folder.resolve(run));
    assertThat(result.status()).as(result.out() + result.err()).isZero();
    return result;
  }

  @Test
  void aCopyGoesOnInItsOwnPlaceAndAsTheOriginalWould() throws Exception {
    sh("cp -R a b; echo '// edited' >>a/input.mlir", "");
    String before = contentsOf("a");
    int calibration = Files.readAllLines(original.resolve("runs/r/calibration.jsonl")).size();

    assertThat(reduce("resume", "b/runs/r").err()).doesNotContain("sets out anew");
    reduce("verify", "b/runs/r");
    reduce("report", "b/runs/r");
    assertThat(contentsOf("a")).isEqualTo(before);
    assertThat(Files.readAllLines(folder.resolve("b/runs/r/calibration.jsonl")))
        .hasSize(calibration);
    assertThat(folder.resolve("b/runs/r/reproduce.sh"))
        .content()
        .contains(folder + "/b/test.sh")
        .doesNotContain(original + "/");

    Files.delete(original.resolve("input.mlir"));
    reduce("resume", "a/runs/r");
    assertThat(folder.resolve("b/input.reduced.mlir"))
        .hasSameTextualContentAs(original.resolve("input.reduced.mlir"));
  }

  @Test
  void aMovedProjectNeedsNothingOfItsOldPlace() throws Exception {
    sh("mkdir deep; mv a deep/a", "");
    reduce("resume", "deep/a/runs/r");
    assertThat(Tools.ops(folder.resolve("deep/a/input.reduced.mlir"))).isLessThanOrEqualTo(4);
    assertThat(original).doesNotExist();
  }

  @Test
  void aTestThatWasEditedInTheCopyIsRefusedThere() throws Exception {
    sh("cp -R a b; echo >>b/test.sh", "");
    assertThat(InProcess.reduce("resume", folder.resolve("b/runs/r")).err())
        .contains(folder + "/b/test.sh, has changed");
  }

  @ParameterizedTest
  @CsvSource({
    "cp -R a/runs/r a/runs/s,                  a/runs/s, a/runs/s/input.reduced.mlir",
    "mkdir b; cp -R a/runs/r b,                b/r,      b/r/input.reduced.mlir",
    "mv a/runs/r a/runs/s,                     a/runs/s, a/input.reduced.mlir",
    "mkdir b; cp -R a/runs a/input.* b,        b/runs/r, b/input.reduced.mlir"
  })
  void withoutItsTestARunUsesTheOldOneButNeverTheOutputOfAnother(
      String move, String run, String output) throws Exception {
    sh(move, "");
    Run moved = Run.read(folder.resolve(run));
    assertThat(moved.output()).isEqualTo(folder.resolve(output));
    assertThat(moved.header().directory()).isEqualTo(original);
  }

  @Test
  void aFileThatTheCommandNamesBelongsToTheTest() throws Exception {
    Files.writeString(original.resolve("pattern"), "math.exp\n");
    Reducer.using(
            ExternalOracle.command(List.of("grep", "--file=pattern"))
                .withInteresting(Interesting.EXIT_ZERO)
                .withDirectory(original))
        .withDefaultFiles()
        .withMaxCalls(0)
        .reduce(original.resolve("input.mlir"));
    sh("mkdir b; cp -R a/input.* b", "");
    reduce("verify", "b/input.mlir.reduce");
  }

  @Test
  void aFolderOfTheFirstReleaseIsFoundInItsCopy() throws Exception {
    sh("cp -R \"$0\" b", Tools.ROOT + "/testdata/releases/0.1.0/files");
    assertThat(Run.read(folder.resolve("b/stopped")).output())
        .isEqualTo(folder.resolve("b/stopped.mlir"));
    reduce("resume", "b/ablation");
    assertThat(Tools.ops(folder.resolve("b/ablation.mlir"))).isLessThanOrEqualTo(4);
  }

  @Test
  void onlyWholePathsAreReplaced() {
    Relocation move = new Relocation(Path.of("/p/a"), Path.of("/p/a/copy"));
    assertThat(move.applyTo("/p/a/t --lib=/p/a '/p/a/x' /p/ab /q/p/a /p/a/copy/t"))
        .isEqualTo("/p/a/copy/t --lib=/p/a/copy '/p/a/copy/x' /p/ab /q/p/a /p/a/copy/t");
  }
}

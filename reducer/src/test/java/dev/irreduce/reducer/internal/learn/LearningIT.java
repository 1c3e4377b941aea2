package dev.irreduce.reducer.internal.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a reduction learns about unknown ops, and keeps for when it is resumed. */
class LearningIT {
  @TempDir Path folder;

  private void reduce(String arguments) throws Exception {
    Tools.Result run = Tools.reduce(folder, arguments.split(" ", -1));
    assertThat(run.status()).as(run.err()).isZero();
  }

  @Test
  void theOptToolIsAskedOnceWhichAttributesMayGo() throws Exception {
    Tools.need("mlir-opt-22", "--version");
    Files.writeString(
        folder.resolve("a.mlir"),
        """
        !image = tensor<1x1x1x1xf32>
        func.func @f(%t: !image) {
          %p = tosa.max_pool2d %t {kernel = array<i64: 1, 1>, note = 1, pad = array<i64: 0, 0, 0, 0>,
              stride = array<i64: 1, 1>} : (!image) -> !image
          return
        }
        """);
    Path log = folder.resolve("log");
    Tools.script(folder.resolve("my-opt"), "echo \"$1\" >>" + log + "\nexec mlir-opt-22 \"$@\"");
    Tools.script(folder.resolve("test.sh"), "mlir-opt-22 \"$1\" | grep -q max_pool2d");
    reduce("a.mlir --oracle ./test.sh --interesting exit-zero --opt ./my-opt --no-bundled-facts");

    assertThat(folder.resolve("a.reduced.mlir")).content().doesNotContain("note");
    assertThat(folder.resolve("a.mlir.reduce/attempts.jsonl"))
        .content()
        .contains("note on")
        .doesNotContain("kernel on", "pad on", "stride on");
    String calls = Files.readString(log);
    assertThat(calls).containsOnlyOnce("--split-input-file");
    Files.delete(folder.resolve("a.mlir.reduce/result.json"));
    reduce("resume a.mlir.reduce");
    assertThat(log).content().isEqualTo(calls);
  }

  @Test
  void aResumedRunTakesItsGuessesFromTheFolder() throws Exception {
    Files.writeString(
        folder.resolve("a.mlir"),
        "// A comment.\nmy.func @f() {\n  my.bug\n  my.other\n  my.done\n}\n");
    reduce(
        "a.mlir --max-calls 1 --interesting exit-zero --only-edits delete-ops -- grep -q my.bug");
    Path learnt = folder.resolve("a.mlir.reduce/learnt.facts");
    assertThat(learnt).content().contains("it always ends a function.\nguess op done : return\n");

    // As another release might have guessed.
    Files.writeString(learnt, "dialect my\nguess op other : terminator\n");
    reduce("resume a.mlir.reduce --max-calls 100");
    assertThat(folder.resolve("a.reduced.mlir")).content().doesNotContain("my.done");
  }
}

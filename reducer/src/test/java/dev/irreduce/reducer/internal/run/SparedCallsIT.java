package dev.irreduce.reducer.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls that are put off, or run side by side, must not change what a run promises. */
class SparedCallsIT {
  @WorkingFolder Path folder;

  @BeforeEach
  void writeInput() throws Exception {
    Files.writeString(
        folder.resolve("in.mlir"),
        """
        func.func @f(%x: i32) -> i32 {
          %a = math.absi %x : i32
          %b = math.ctlz %a : i32
          %c = math.cttz %b : i32
          %d = math.ctpop %c : i32
          return %d : i32
        }
        """);
  }

  @Test
  void aSearchThatStraysIntoInvalidTextGoesBack() throws Exception {
    // The verifier wants an absi wherever there is a ctlz. The pass fails alike if there is a cttz.
    Tools.script(
        folder.resolve("test.sh"),
        """
        fail() { echo "in.mlir:1:1: error: $1" >&2; exit 1; }
        grep -q 'not IR' "$1" && fail 'cannot parse'
        grep -q ctlz "$1" || exit 0
        grep -q absi "$1" || fail 'no absi before ctlz'
        grep -q canary "$1" && fail 'a module has no arguments'
        grep -q cttz "$1" && fail 'no absi before ctlz'
        exit 0
        """);
    Tools.Result run = Tools.reduce(folder, "in.mlir", "--oracle", "test.sh");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(folder.resolve("in.reduced.mlir"))
        .content()
        .contains("absi", "ctlz", "cttz")
        .doesNotContain("ctpop");
    assertThat(folder.resolve("in.mlir.reduce/attempts.jsonl")).content().contains("back-up");
    assertThat(Tools.reduce(folder, "verify", "in.mlir.reduce").status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "binary-opt, --quiet, true",
    "binary-opt, --jobs=1, false",
    "binary-opt, --timeout=30s, false",
    "binary-compile, --quiet, false",
    "script-opt, --quiet, false"
  })
  void onlyAnOptBinaryGetsSeveralJobsUnasked(String tool, String option, boolean several)
      throws Exception {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "needs two cores");
    if (tool.startsWith("binary")) {
      Files.copy(
          Path.of("/bin/sh").toRealPath(),
          folder.resolve(tool),
          StandardCopyOption.COPY_ATTRIBUTES);
    } else {
      Tools.script(folder.resolve(tool), "exec sh \"$@\"");
    }
    Path slots = folder.resolve("slots");
    Path test =
        Tools.script(
            folder.resolve("test.sh"),
            "echo $REDUCE_SLOT >>'%s'; sleep 0.03; ! grep -q ctlz \"$1\"".formatted(slots));
    Tools.Result run =
        Tools.reduce(
            folder, "in.mlir", "--no-opt", option, "--", "./" + tool, test.toString(), "{}");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(Set.copyOf(Files.readAllLines(slots)).size() > 1).isEqualTo(several);
  }
}

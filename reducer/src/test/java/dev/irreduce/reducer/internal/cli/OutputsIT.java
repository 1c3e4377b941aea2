package dev.irreduce.reducer.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where commands write: {@code -o} and standard output. */
class OutputsIT {
  private static final String ORACLE = Tools.ROOT + "/testdata/example/crash.sh";

  @WorkingFolder Path folder;

  @BeforeEach
  void copyInputs() throws IOException {
    Files.copy(Tools.ROOT.resolve("testdata/example/input.mlir"), folder.resolve("in.mlir"));
    Files.writeString(
        folder.resolve("log"), "// -----// IR Dump After CSE (cse) //----- //\nx.a\n");
  }

  private Tools.Result reduce(String line) throws Exception {
    return Tools.reduce(
        folder,
        Stream.of(line.split(" ", -1))
            .map(word -> word.replace("ORACLE", ORACLE))
            .toArray(String[]::new));
  }

  private Tools.Result sh(String code) throws Exception {
    return Tools.run(folder, "", List.of("sh", "-c", code, Tools.LAUNCHER, ORACLE));
  }

  @ParameterizedTest
  @CsvSource({
    "in.mlir --oracle ORACLE --max-calls 1, func.func",
    "dump log --after cse, x.a",
    "diff in.mlir in.mlir, VERDICT",
    "ablate --suggest in.mlir, baseline"
  })
  void aLinkStaysAndItsTargetIsWritten(String command, String text) throws Exception {
    Path target = Files.createDirectory(folder.resolve("far")).resolve("target");
    Files.createSymbolicLink(folder.resolve("link"), Path.of("far/second"));
    Files.createSymbolicLink(folder.resolve("far/second"), Path.of("target"));
    Tools.Result run = reduce(command + " -olink");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(folder.resolve("link")).isSymbolicLink();
    assertThat(target).content().contains(text);
    assertThat(target.getParent().toFile().list()).containsExactlyInAnyOrder("second", "target");
  }

  @Test
  void aFileIsReplacedWholeAndKeepsItsPermissions() throws Exception {
    Path out = Files.writeString(folder.resolve("out"), "old");
    Files.setPosixFilePermissions(out, PosixFilePermissions.fromString("rw-------"));
    try (InputStream reader = Files.newInputStream(out)) {
      reduce("dump log --after cse -o out");
      assertThat(reader).hasContent("old");
    }
    assertThat(out).hasContent("x.a\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(out)))
        .isEqualTo("rw-------");
  }

  @Test
  void aLoopOfLinksAndALongOptionWithOneDashAreRefused() throws Exception {
    Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
    assertThat(reduce("dump log --after cse -o loop").err()).contains("loop: too many levels");
    assertThat(reduce("in.mlir -output=x --oracle ORACLE").err()).contains("Unknown option");
  }

  @Test
  void aPipeGetsOnlyTheFinalResult() throws Exception {
    Tools.Result run = sh("\"$0\" in.mlir --oracle \"$1\" -o /dev/fd/3 3>&1 >/dev/null | cat");
    assertThat(run.out()).as(run.err()).containsOnlyOnce("math.exp");
  }

  @Test
  void aFullStandardOutputIsAnErrorAndAClosedPipeIsNot() throws Exception {
    Tools.need("test", "-c", "/dev/full");
    Tools.Result run =
        sh(
            """
            "$0" check in.mlir >/dev/full; echo $? >&2
            "$0" diff in.mlir in.mlir >/dev/full; echo $? >&2
            { "$0" check in.mlir; echo $? >&2; } | true
            """);
    String full = "reduce: cannot write to standard output; is the disk full?";
    assertThat(run.err().lines()).containsExactly(full, "1", full, "3", "0");
  }
}

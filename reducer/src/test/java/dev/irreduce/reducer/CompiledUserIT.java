package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs classes that were compiled against release 0.1.0 on the jar of this build. */
class CompiledUserIT {
  private static final Path USER = Tools.ROOT.resolve("testdata/compiled-user");
  private static final String JAR = USER.resolve("user.jar").toString();

  @TempDir Path folder;

  @Test
  void theProgramPrintsWhatItPrintedWithItsOwnRelease() throws Exception {
    Tools.Result result =
        Tools.run(
            folder,
            "",
            List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                Tools.ROOT.resolve("reducer/target/reduce.jar") + File.pathSeparator + JAR,
                "user.Main",
                Example.FILE.getParent().toString()));

    assertThat(result)
        .isEqualTo(new Tools.Result(0, Files.readString(USER.resolve("expected.txt")), ""));
  }

  @Test
  void theCommandLineTakesItsPlugin() throws Exception {
    Files.copy(Example.FILE, folder.resolve("input.mlir"));

    Tools.Result result =
        Tools.run(
            folder,
            "",
            List.of(
                Tools.LAUNCHER, "input.mlir", "--plugin", JAR, "--plugin-oracle", "exponentials"));

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(folder.resolve("input.reduced.mlir")).content().contains("math.e %");
  }
}

package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The archives, unpacked away from the checkout. */
class ArchiveIT {
  @TempDir Path folder;

  private Path unpack(String kind) throws Exception {
    Path archive;
    try (Stream<Path> built = Files.list(Tools.ROOT.resolve("reducer/target"))) {
      archive =
          built
              .filter(file -> file.toString().endsWith("-" + kind + ".tar.gz"))
              .findFirst()
              .orElse(Path.of(kind));
    }
    Tools.need("tar", "-tzf", archive.toString());
    Path home = Files.createDirectory(folder.resolve("my tools"));
    Tools.run(home, "", List.of("tar", "-xzf", archive.toString(), "--strip-components=1"));
    return home;
  }

  private Tools.Result run(String... words) throws Exception {
    return Tools.run(
        folder,
        "",
        Stream.concat(
                Stream.of("env", "XDG_CACHE_HOME=" + folder.resolve("cache")), Stream.of(words))
            .toList());
  }

  @ParameterizedTest
  @CsvSource({"bin, JAVA_HOME=", "standalone, JAVA_HOME=/no/java/here"})
  void eachReducesARealCrashThroughALink(String kind, String java) throws Exception {
    Tools.need("mlir-opt-22", "--version");
    String reduce =
        Files.createSymbolicLink(folder.resolve("reduce"), unpack(kind).resolve("bin/reduce"))
            .toString();
    String input = Tools.caseFile("crash-ctlz-index", "input.mlir").toString();
    Tools.Result result =
        run(
            java,
            reduce,
            input,
            "-o",
            "out.mlir",
            "--run-dir",
            "run",
            "--",
            "mlir-opt-22",
            "--math-expand-ops");
    assertThat(result.out()).as(result.err()).contains("math.ctlz", "report.md");
    assertThat(Tools.ops(folder.resolve("out.mlir"))).isEqualTo(3);
    assertThat(run(java, reduce, "diff", "run/failing.mlir", "run/passing.mlir").out())
        .startsWith("VERDICT: FAIL_FIXABLE");
  }

  @Test
  void theManPageAndTheCompletionKnowEveryCommand() throws Exception {
    Path share = unpack("bin").resolve("share");
    assertThat(share.resolve("man/man1/reduce.1"))
        .content()
        .contains(".SH REDUCE INSPECT", "\\-\\-oracle SCRIPT");
    String script =
        ". \"$0\"; COMP_WORDS=(reduce ver); COMP_CWORD=1 COMP_LINE='reduce ver'; _complete_reduce;"
            + " echo \"${COMPREPLY[@]}\"";
    assertThat(
            run(
                    "bash",
                    "-c",
                    script,
                    share.resolve("bash-completion/completions/reduce").toString())
                .out())
        .isEqualTo("verify\n");
  }
}

package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Unpacks the archives away from the checkout, and uses them. They are built by {@code -Pdist}. */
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
    assertThat(folder.resolve("run/report.md")).content().contains("math.ctlz");
    assertThat(folder.resolve("run/report.html")).content().contains("<table", "math.ctlz");
    assertThat(Tools.ops(folder.resolve("out.mlir"))).isEqualTo(3);
    assertThat(run(java, reduce, "diff", "run/failing.mlir", "run/passing.mlir").out())
        .startsWith("VERDICT: FAIL_FIXABLE");
  }

  @ParameterizedTest
  @CsvSource({"bin, JAVA_HOME=", "standalone, JAVA_HOME=/no/java/here"})
  void eachEvaluatesAndTriages(String kind, String java) throws Exception {
    String reduce = unpack(kind).resolve("bin/reduce").toString();
    Files.writeString(
        folder.resolve("product.mlir"),
        """
        func.func @main() -> i32 {
          %six = arith.constant 6 : i32
          %seven = arith.constant 7 : i32
          %product = arith.muli %six, %seven : i32
          return %product : i32
        }
        """);
    Tools.Result evaluated = run(java, reduce, "eval", "product.mlir");
    assertThat(evaluated.out()).as(evaluated.err()).isEqualTo("42\n");

    Path example = Tools.ROOT.resolve("testdata/example");
    Path crashes = Files.createDirectory(folder.resolve("crashes"));
    String crash = Files.readString(example.resolve("input.mlir"));
    Files.writeString(crashes.resolve("first.mlir"), crash);
    Files.writeString(crashes.resolve("second.mlir"), crash + "// The same bug.\n");
    Files.copy(folder.resolve("product.mlir"), crashes.resolve("sound.mlir"));
    Files.copy(example.resolve("crash.sh"), folder.resolve("crash.sh"));
    Tools.Result triaged =
        run(java, reduce, "triage", "crashes", "--oracle", "crash.sh", "--run-dir", "bugs");
    assertThat(triaged.status()).as(triaged.err()).isZero();
    assertThat(Files.readAllLines(folder.resolve("bugs/groups.tsv")))
        .map(line -> line.replaceFirst(".*/", ""))
        .containsExactlyInAnyOrder(
            "first.mlir\tbug-001", "second.mlir\tbug-001", "sound.mlir\tPASS");
    assertThat(folder.resolve("bugs/index.html")).content().contains("math.exp");
  }

  /** A module that the standalone runtime lacks would only show in the command that needs it. */
  @Test
  void theStandaloneRuntimeReadsYamlAndJson() throws Exception {
    String reduce = unpack("standalone").resolve("bin/reduce").toString();
    run("cp", "-R", Tools.ROOT + "/testdata/releases/0.1.0/files/.", ".");
    for (String command :
        List.of(
            "ablate plan.yaml --json",
            "report finished",
            "inspect my.mlir --patterns patterns.yaml")) {
      Tools.Result result = run("sh", "-c", "\"$0\" " + command, reduce);
      assertThat(result.status()).as("%s: %s", command, result.err()).isZero();
    }
  }

  @Test
  void theManPageAndTheCompletionKnowEveryCommand() throws Exception {
    Path share = unpack("bin").resolve("share");
    assertThat(manPage(share, "reduce")).contains("inspect", "--oracle SCRIPT", " -- COMMAND");
    assertThat(manPage(share, "reduce-inspect")).contains("--patterns");
    assertThat(manPage(share, "reduce-passes")).contains("{switches}");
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

  /** The source of a man page, without roff's backslash before each hyphen. */
  private static String manPage(Path share, String name) throws Exception {
    return Files.readString(share.resolve("man/man1/" + name + ".1")).replace("\\-", "-");
  }

  @Test
  void theLicencesOfTheLibrariesAreThere() throws Exception {
    Path home = unpack("bin");
    assertThat(home.resolve("share/doc/THIRD-PARTY.txt")).content().contains("ANTLR");
    try (FileSystem jar = FileSystems.newFileSystem(home.resolve("lib/reduce.jar"))) {
      // Commons IO and commonmark each bring a file of this name.
      assertThat(Files.readString(jar.getPath("META-INF/LICENSE.txt")))
          .contains("Apache License", "Redistribution and use in source and binary forms");
    }
  }
}

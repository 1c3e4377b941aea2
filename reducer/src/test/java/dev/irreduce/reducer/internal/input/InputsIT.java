package dev.irreduce.reducer.internal.input;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Files as people have them, through the command. */
class InputsIT {
  private static final String CLEAN =
      """
      func.func @f(%a: i32) -> i32 {
        %0 = arith.addi %a, %a : i32
        %1 = math.ctlz %0 : i32
        return %1 : i32
      }
      """;

  @WorkingFolder Path folder;

  private Tools.Result reduce(String needle, String... arguments) throws Exception {
    return Tools.reduce(
        folder,
        Stream.concat(
                Stream.of(arguments),
                Stream.of("--interesting=exit-zero", "--", "grep", "-qF", needle))
            .toArray(String[]::new));
  }

  @Test
  void aPowerShellTranscriptGivesTheCleanFilesResult() throws Exception {
    byte[] saved =
        ("\ufeffPS C:\\> type a.mlir\n" + CLEAN + "Aborted\n")
            .replace("\n", "\r\n")
            .getBytes(UTF_16LE);
    Path file = Files.write(folder.resolve("it's \"my\" $file.mlir"), saved);
    Files.writeString(folder.resolve("clean.mlir"), CLEAN);

    assertThat(reduce("math.ctlz", "clean.mlir").status()).isZero();
    assertThat(reduce("math.ctlz", file.toString()).err()).contains("UTF-16LE", "lines 1, 7");
    assertThat(folder.resolve("it's \"my\" $file.reduced.mlir"))
        .hasSameTextualContentAs(folder.resolve("clean.reduced.mlir"));
    assertThat(file).hasBinaryContent(saved);
    assertThat(Tools.reduce(folder, "check", file.toString()).out()).endsWith(": ok, 4 ops\n");
  }

  @Test
  void asIsKeepsTheLineThatBreaksAParser() throws Exception {
    Files.writeString(folder.resolve("a.mlir"), "```\n" + CLEAN);
    assertThat(reduce("```", "a.mlir", "--as-is").status()).isZero();
    assertThat(folder.resolve("a.reduced.mlir")).content().isEqualToIgnoringWhitespace("```");
  }

  @Test
  void aFileWithNoIrIsReducedOnlyIfTheToolCrashes() throws Exception {
    Files.writeString(folder.resolve("a.log"), "The build failed\nwith a boom in it\n");
    String tool = "grep -q boom \"$0\" || exit 0; ";
    String rejects = tool + "echo \"$0:1:1: error: custom op 'The' is unknown\" >&2; exit 1";
    Tools.Result refused = Tools.reduce(folder, "a.log", "--", "sh", "-c", rejects, "{}");
    assertThat(refused.err()).contains("a.log: no IR was found in it", "--as-is");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(folder.resolve("a.log.reduce")).doesNotExist();

    Tools.reduce(folder, "a.log", "--", "sh", "-c", tool + "kill -SEGV $$", "{}");
    assertThat(folder.resolve("a.reduced.log")).content().contains("boom").doesNotContain("failed");
  }

  @Test
  void aNameThatJavaCannotDecodeIsNotCalledMissing() throws Exception {
    String script = "f=$(printf 'caf\\351'); echo x.a >$f; LC_ALL=C \"$0\" check $f 2>&1; rm $f";
    assertThat(Tools.run(folder, "", List.of("sh", "-c", script, Tools.LAUNCHER)).out())
        .contains("not valid in this locale's encoding; rename it");
  }

  @Test
  void bytecodeIsPrintedByTheOptTool() throws Exception {
    Tools.need("mlir-opt-22", "--version");
    Files.writeString(folder.resolve("a.txt"), CLEAN.replace("i32", "index"));
    Tools.run(folder, "", List.of("mlir-opt-22", "a.txt", "--emit-bytecode", "-o", "a.mlirbc"));

    assertThat(Tools.reduce(folder, "check", "--opt", "mlir-opt-22", "a.mlirbc").out())
        .isEqualTo("a.mlirbc: ok, 5 ops\n");
    assertThat(Tools.reduce(folder, "check", "--opt", "false", "a.mlirbc").err())
        .contains("a.mlirbc: is MLIR bytecode; false did not print it as text");
    Tools.Result run = Tools.reduce(folder, "a.mlirbc", "--", "mlir-opt-22", "--math-expand-ops");
    assertThat(run.err()).contains("printed this bytecode as text");
    assertThat(folder.resolve("a.reduced.mlir")).content().contains("ctlz").doesNotContain("addi");
  }

  @Test
  void bytecodeWhoseCustomSyntaxDoesNotParseIsPrintedInGenericSyntax() throws Exception {
    Tools.need("mlir-opt-22", "--version");
    // mlir-opt prints the negative case as an unsigned number that it cannot read.
    Files.writeString(
        folder.resolve("a.txt"),
        """
        func.func @f(%k: i64, %n: index) -> index {
          %z = math.ctlz %n : index
          cf.switch %k : i64, [default: ^out(%n : index), -7: ^out(%z : index)]
        ^out(%r: index):
          return %r : index
        }
        """);
    Tools.run(folder, "", List.of("mlir-opt-22", "a.txt", "--emit-bytecode", "-o", "a.mlirbc"));

    Tools.reduce(folder, "a.mlirbc", "--", "mlir-opt-22", "--math-expand-ops");
    assertThat(folder.resolve("a.reduced.mlir"))
        .content()
        .contains("ctlz")
        .doesNotContain("switch");
  }

  @Test
  void aPathThatIsNotAsciiOpensInTheCLocale() throws Exception {
    String script = "f=$(printf 'caf\\303\\251'); echo x.a >$f; LC_ALL=C \"$0\" check $f; rm $f";
    assertThat(Tools.run(folder, "", List.of("sh", "-c", script, Tools.LAUNCHER)).out())
        .isEqualTo("caf\u00e9: ok, 1 op\n");
  }

  @Test
  void aFileOverTheLimitIsRefusedUnread() throws Exception {
    try (RandomAccessFile sparse = new RandomAccessFile(folder.resolve("a.mlir").toFile(), "rw")) {
      sparse.setLength(1_500_000_001);
    }
    Tools.Result run =
        Tools.run(
            folder,
            "",
            List.of("env", "REDUCE_JAVA_OPTIONS=-Xmx64m", Tools.LAUNCHER, "check", "a.mlir"));
    assertThat(run.err()).startsWith("reduce: a.mlir: is over the limit of 1,500,000,000 bytes");
    assertThat(run.status()).isEqualTo(2);
  }
}

package dev.irreduce.reducer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.parser.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Controls as a user meets them, and tests that break while a run goes on. */
class ControlsIT {
  private static final String CRASH = "echo 'LLVM ERROR: boom' >&2; exit 134";
  private static final String RUN = "in.mlir.reduce";

  @WorkingFolder Path folder;

  /** A chain of additions, with one op that the test fails on and one that the control needs. */
  private static String input() {
    return IntStream.rangeClosed(1, 30)
        .mapToObj(
            i ->
                (i == 15
                        ? "  %%v%d = math.ctlz %%v%d : i32\n"
                        : i == 25
                            ? "  %%v%d = math.cttz %%v%d : i32\n"
                            : "  %%v%d = arith.addi %%v%d, %%v0 : i32\n")
                    .formatted(i, i - 1))
        .collect(
            Collectors.joining(
                "", "func.func @f(%v0: i32) -> i32 {\n", "  return %v30 : i32\n}\n"));
  }

  @BeforeEach
  void setUp() throws IOException {
    Files.writeString(folder.resolve("in.mlir"), input());
    test("");
    script("fixed.sh", "grep -q math.cttz \"$1\"");
  }

  private void script(String name, String body) throws IOException {
    Tools.script(folder.resolve(name), body);
  }

  /** Writes a test that crashes on {@code math.ctlz}, after it has run the given line. */
  private void test(String first) throws IOException {
    script("t.sh", first + "\ngrep -q math.ctlz \"$1\" || exit 0\n" + CRASH);
  }

  /** Shell code that is true from a script's nth call after calibration on. */
  private String fromCall(int n) {
    return "[ -s '%s/steps.jsonl' ] && echo >> '%s' && [ $(wc -l < '%2$s') -ge %d ]"
        .formatted(folder.resolve(RUN), folder.resolve("calls"), n);
  }

  private Tools.Result reduce(String... options) throws Exception {
    return Tools.reduce(
        folder,
        Stream.concat(Stream.of("in.mlir", "--oracle", "t.sh"), Stream.of(options))
            .toArray(String[]::new));
  }

  private String read(String file) throws IOException {
    return Files.readString(folder.resolve(file));
  }

  private String result() throws IOException {
    return read("in.reduced.mlir");
  }

  private Tools.Result reproduce(String... arguments) throws Exception {
    return Tools.run(
        folder,
        "",
        Stream.concat(Stream.of("sh", RUN + "/reproduce.sh"), Stream.of(arguments)).toList());
  }

  private void assertVerifyFails(String option, String message) throws Exception {
    Tools.Result verified = Tools.reduce(folder, "verify", RUN, option);
    assertThat(verified.out()).contains(message);
    assertThat(verified.status()).isOne();
  }

  @Test
  void aCommandThatMustPassKeepsWhatItNeedsAndIsPartOfTheEvidence() throws Exception {
    String condition = "it is run with `./fixed.sh {}`";
    Path broken = folder.resolve("broken");
    script("fixed.sh", "[ ! -e '" + broken + "' ] && grep -q math.cttz \"$1\"");
    assertThat(reduce("--must-pass", "./fixed.sh {}").out()).contains("Passes if: " + condition);
    assertThat(result()).contains("math.ctlz", "math.cttz").doesNotContain("arith.addi");
    assertThat(read(RUN + "/result.json")).contains(condition);
    assertThat(read(RUN + "/report.md")).contains("Passes if");
    assertThat(Tools.reduce(folder, "resume", RUN, "--json").out())
        .contains("\"confirmed\":true,\"passes_if\":[\"" + condition + "\"]");
    assertThat(reproduce().err()).contains("the control ended with status 0", "boom");
    assertThat(Tools.reduce(folder, "verify", RUN, "--last").out())
        .contains("passes if " + condition);

    Files.createFile(broken);
    assertVerifyFails("--last", "a control fails");
    script("fixed.sh", "true");
    assertVerifyFails("--last", "fixed.sh, has changed since this run began");
    assertThat(Tools.reduce(folder, "resume", RUN).status()).isEqualTo(2);
  }

  @Test
  void aCommandThatFailsOnTheInputIsShownWithItsOutput() throws Exception {
    Tools.Result refused = reduce("--must-pass", "true", "--must-pass", "echo no luck; false");
    assertThat(refused.status()).isEqualTo(3);
    assertThat(refused.err()).contains("does not pass on the input", "output:  no luck");
    assertThat(folder.resolve(RUN)).doesNotExist();
  }

  @Test
  void aKilledRunResumesWithItsControlAndDoesNotRunThatOnTheInputAgain() throws Exception {
    Path sizes = folder.resolve("sizes");
    Path waiting = folder.resolve("waiting");
    script(
        "fixed.sh",
        """
        wc -c < "$1" >> '%s'
        if grep -q math.cttz "$1"; then exit 0; fi
        [ -e '%s' ] || { touch '%2$s'; sleep 100; }
        exit 1\
        """
            .formatted(sizes, waiting));
    Process process =
        new ProcessBuilder(
                Tools.LAUNCHER,
                "in.mlir",
                "--oracle",
                "t.sh",
                "--timeout",
                "100s",
                "--quiet",
                "--must-pass",
                folder + "/fixed.sh in.mlir")
            .directory(folder.toFile())
            .start();
    try {
      for (int tick = 0; tick < 2400 && process.isAlive() && !Files.exists(waiting); tick++) {
        Thread.sleep(50);
      }
      assertThat(waiting).exists();
    } finally {
      Tools.kill(process);
      process.waitFor();
    }
    Files.delete(sizes);
    // A bisection may go back to the input, but the first call is the one that was cut short.
    assertThat(Tools.reduce(folder, "resume", RUN).out()).contains("Passes if: it is run with");
    assertThat(Integer.parseInt(Files.readAllLines(sizes).get(0).strip()))
        .isLessThan(input().length());
    assertThat(result()).contains("math.ctlz", "math.cttz").doesNotContain("arith.addi");
  }

  @Test
  void aManifestMayGiveAControl() throws Exception {
    Files.writeString(
        folder.resolve("m.yaml"),
        """
        baseline:
          file: in.mlir
          command: ./t.sh {}
          options: [--must-pass, ./fixed.sh]
        variants: []
        """);
    Tools.Result ablated = Tools.reduce(folder, "ablate", "m.yaml", "--reduce");
    assertThat(ablated.out()).as(ablated.err()).contains("Passes if: it is run with `./fixed.sh`");
    assertThat(result()).contains("math.cttz").doesNotContain("arith.addi");
  }

  @Test
  void anotherTargetOfAScriptIsAControl() throws Exception {
    test("[ $REDUCE_TARGET = b ] && grep -q math.cttz \"$1\" && exit 0");
    assertThat(reduce("--target", "a", "--target", "b").out())
        .contains("Passes if: the target is b");
    assertThat(result()).contains("math.cttz");
    assertThat(Tools.reduce(folder, "verify", RUN, "--last").out())
        .contains("passes if the target is b");
  }

  @Test
  void aTwinIsSavedReportedAndVerified() throws Exception {
    Files.writeString(
        folder.resolve("in.mlir"),
        """
        func.func @f() {
          %a = memref.alloca() : memref<4xf32>
          %b = memref.alloca() {alignment = 64 : i64} : memref<4xf32>
          %c = memref.alloca() : memref<4xf32>
          return
        }
        """);
    script(
        "t.sh",
        "grep -q 'not IR' \"$1\" && exit 1\ngrep -q 'alloca.*alignment' \"$1\" || exit 0\n"
            + CRASH);
    assertThat(reduce().out()).contains("Passes if: `alignment` is removed");
    assertThat(read(RUN + "/passing.mlir")).contains("alloca").doesNotContain("alignment");
    assertThat(read(RUN + "/report.md")).contains("twin. The input passes");
    assertThat(reproduce().status()).isEqualTo(134);
    assertThat(reproduce("--twin").status()).isZero();
    assertThat(Tools.reduce(folder, "verify", RUN, "--last").out())
        .contains("passes if `alignment`");

    assertThat(reduce("--no-twin").out()).contains("The cause was not checked", "--must-pass");
  }

  @Test
  void verifyCoversEveryFileOfTheReproducer() throws Exception {
    Files.copy(
        folder.resolve("t.sh"), folder.resolve("my-opt"), StandardCopyOption.COPY_ATTRIBUTES);
    assertThat(Tools.reduce(folder, "in.mlir", "--no-opt", "--", "./my-opt").status()).isZero();
    for (String name :
        List.of("oracle", "failing.mlir", "passing.mlir", "reproduce.sh", "test.mlir")) {
      Path file = folder.resolve(RUN).resolve(name);
      String text = Files.readString(file);
      Files.writeString(file, "exit 134\n");
      assertVerifyFails("--no-oracle", name + " does not match its hash");
      Files.delete(file);
      assertVerifyFails("--no-oracle", name + " is missing");
      Files.writeString(file, text);
    }
    Files.writeString(folder.resolve(RUN + "/reproduce.sh"), "");
    Tools.reduce(folder, "report", RUN);
    assertThat(Tools.reduce(folder, "verify", RUN, "--no-oracle").status()).isZero();
    Files.writeString(folder.resolve(RUN + "/oracle"), "");
    Tools.reduce(folder, "report", RUN);
    assertVerifyFails("--no-oracle", "oracle does not match its hash");
  }

  @Test
  void verifyRefusesATestThatFailsOnEverything() throws Exception {
    test("[ -e '" + folder.resolve("broken") + "' ] && { " + CRASH + "; }");
    assertThat(reduce().status()).isZero();
    Files.createFile(folder.resolve("broken"));
    assertVerifyFails("--last", "fails even on an empty module");
  }

  @Test
  void aTestThatIsEditedStopsTheRunAtTheLastSoundStep() throws Exception {
    script("new.sh", "grep -q func.func \"$1\" || exit 0\n" + CRASH);
    test(fromCall(2) + " && mv '%s/new.sh' '%1$s/t.sh'".formatted(folder));
    Tools.Result stopped = reduce("--retry-for", "1ms");
    assertThat(stopped.status()).isOne();
    assertThat(stopped.out())
        .contains("t.sh, has changed since this run began", "The result was not confirmed");
    assertThat(result()).contains("math.ctlz");
  }

  @Test
  void aTestThatIsOnlyTouchedGoesOn() throws Exception {
    test("touch \"$0\"");
    assertThat(reduce("--retry-for", "1ms").status()).isZero();
  }

  @Test
  void aTestThatStartsToFailOnEverythingNeverEndsWell() throws Exception {
    script("t.sh", fromCall(2) + " && exit 1\n! grep -q math.ctlz \"$1\"");
    assertThat(reduce("--retry-for", "1ms").status()).isOne();
    assertThat(result()).contains("math.ctlz");
  }

  @Test
  void aTestThatStartsToHangOnEverythingNeverEndsWell() throws Exception {
    script("t.sh", fromCall(2) + " && sleep 100\n! grep -q math.ctlz \"$1\" || sleep 100");
    assertThat(reduce("--timeout", "300ms", "--retry-for", "1ms").status()).isOne();
    assertThat(result()).contains("math.ctlz");
  }

  @Test
  void aStallThatLookedLikeTheHangIsUndoneWhenTheBudgetIsSpent() throws Exception {
    Path once = folder.resolve("once");
    script(
        "t.sh",
        """
        grep -q math.ctlz "$1" && sleep 100
        [ "$REDUCE_TAG" != observe ] && [ ! -e '%s' ] && { touch '%1$s'; sleep 100; }
        exit 0\
        """
            .formatted(once));
    Tools.Result stopped = reduce("--timeout", "300ms", "--max-calls", "3");
    assertThat(once).exists();
    assertThat(stopped.status()).isZero();
    assertThat(stopped.out()).contains("3 calls was reached. Calibration and the final checks");
    assertThat(result()).contains("math.ctlz");
  }

  @Test
  void anOracleInJavaTakesCommandsAndJavaCodeAsControls() throws Exception {
    Program input = Program.parse("in.mlir", input());
    Reducer plain =
        Reducer.using(Oracle.of(ir -> ir.contains("math.ctlz"))).withRetryFor(Duration.ZERO);
    assertThat(plain.withNoTwin().reduce(input).passesIf()).isEmpty();

    Reducer controlled =
        plain
            .withMustPass("grep -q math.cttz")
            .withMustPass("it adds", ir -> ir.contains("arith.addi"));
    Reduction result = controlled.withRunDir(folder.resolve("run")).reduce(input);
    assertThat(result.program().text()).contains("math.ctlz", "math.cttz", "arith.addi");
    assertThat(result.passesIf()).containsExactly("it is run with `grep -q math.cttz`", "it adds");

    Evidence run = Evidence.open(folder.resolve("run"));
    assertThat(controlled.verifyLast(run).faultyStep()).isEmpty();
    assertThatThrownBy(() -> plain.withMustPass("grep -q math.cttz").resume(run))
        .isInstanceOf(InputException.class)
        .hasMessageEndingWith("a control that was not given again: it passes if it adds");
    assertThatThrownBy(() -> plain.withControl("it is fixed", Oracle.of(ir -> true)).reduce(input))
        .isInstanceOf(OracleException.class)
        .hasMessageStartingWith("the input does not pass if it is fixed");
  }
}

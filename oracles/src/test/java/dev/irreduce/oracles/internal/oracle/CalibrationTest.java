package dev.irreduce.oracles.internal.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CalibrationTest {
  /** A compiler that refuses an open parenthesis and has one bug for "alpha" and one for "beta". */
  private static final String COMPILER =
      """
      if grep -q '($' "$1"; then echo "$1:1:1: error: expected operation name" >&2; exit 1; fi
      if grep -q alpha "$1"; then echo "opt: A.cpp:$$: void a(): Assertion \\`x' failed." >&2; kill -ABRT $$; fi
      if grep -q beta "$1"; then echo "opt: B.cpp:1: void b(): Assertion \\`x' failed." >&2; kill -ABRT $$; fi
      if grep -q slow "$1"; then sleep 600; fi
      """;

  @TempDir Path folder;
  private Bench bench;

  @BeforeEach
  void open() throws Exception {
    bench = new Bench(folder, true);
  }

  @AfterEach
  void close() {
    bench.close();
  }

  private CommandOracle calibrate(String script, String input) throws Exception {
    return bench.calibrate(bench.script(script), input, Bench.DEFAULTS);
  }

  private CommandOracle calibrateUnattended(String script, String input, Duration patience)
      throws Exception {
    return bench.calibrate(
        bench.script(script),
        input,
        new OracleSettings(
            Criteria.AUTO,
            CallLimits.NONE,
            patience,
            null,
            null,
            false,
            OracleSettings.Probes.NONE,
            note -> {}));
  }

  @Test
  void anUnattendedCrashThatHangsOnceIsStillACrash() throws Exception {
    Oracle oracle =
        calibrateUnattended(
            "mkdir %s && sleep 600\n".formatted(folder.resolve("once")) + COMPILER,
            "alpha",
            Duration.ofSeconds(3));
    assertThat(Bench.verdict(oracle, "alpha ")).isEqualTo(Verdict.SURVIVES);
    assertThat(Bench.verdict(oracle, "beta")).isEqualTo(Verdict.CHANGES);
  }

  @Test
  void anUnattendedTestThatNeverEndsIsRefused() {
    assertThatThrownBy(() -> calibrateUnattended(COMPILER, "slow", Duration.ofMillis(100)))
        .isInstanceOf(OracleException.class)
        .hasMessageContaining("did not end");
  }

  @Test
  void aTextsOutputIsKeptWhenAnotherIsConfirmedLater() throws Exception {
    CommandOracle oracle = calibrate("cat \"$1\"\n" + COMPILER, "alpha");
    Submission result = Submission.probe("alpha one".getBytes(UTF_8));
    oracle.confirm(result);
    oracle.confirm(Submission.probe("alpha two".getBytes(UTF_8)));
    assertThat(oracle.confirmed(result.bytes()).map(Printed::stdout)).contains("alpha one");
  }

  @Test
  void aBareCompilerGivesEveryVerdict() throws Exception {
    Path cleaned = folder.resolve("cleaned");
    Oracle oracle =
        bench.calibrate(
            bench.script(COMPILER),
            "alpha beta",
            Bench.settings(
                Criteria.AUTO,
                new CallLimits(Duration.ofSeconds(2), Long.MAX_VALUE, "touch " + cleaned)));
    assertThat(Bench.verdict(oracle, "alpha")).isEqualTo(Verdict.SURVIVES);
    assertThat(Bench.verdict(oracle, "beta")).isEqualTo(Verdict.CHANGES);
    assertThat(Bench.verdict(oracle, "alpha (")).isEqualTo(Verdict.INVALID);
    assertThat(Bench.verdict(oracle, "gamma")).isEqualTo(Verdict.DISAPPEARS);
    assertThat(cleaned).doesNotExist();
    assertThat(Bench.verdict(oracle, "slow")).isEqualTo(Verdict.TIMEOUT);
    assertThat(cleaned).exists();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"grep -q bug \"$1\"", "! grep -q bug \"$1\"", "grep -q bug k.mlir", "grep -q bug"})
  void eitherPolarityNeedsNoFlag(String script) throws Exception {
    Oracle oracle = calibrate(script, "a bug");
    assertThat(Bench.verdict(oracle, "bug")).isEqualTo(Verdict.SURVIVES);
    assertThat(Bench.verdict(oracle, "a")).isEqualTo(Verdict.DISAPPEARS);
  }

  @Test
  void aScriptNeedsNoShebangAndNoRunBit() throws Exception {
    Path script = Files.writeString(folder.resolve("plain"), "grep -q bug \"$1\"\n");
    assertThat(
            Bench.verdict(
                bench.calibrate(
                    TestCommand.script(script.toString(), List.of(), folder),
                    "bug",
                    Bench.DEFAULTS),
                "bug!"))
        .isEqualTo(Verdict.SURVIVES);
  }

  @Test
  void aScriptSavedOnWindowsIsExplained() throws Exception {
    TestCommand script = bench.script("");
    Files.writeString(script.program(), "#!/bin/sh\r\ngrep -q bug\r\n");
    assertThatThrownBy(() -> bench.calibrate(script, "bug", Bench.DEFAULTS))
        .hasMessageContaining("Windows line endings");
  }

  @Test
  void aScriptMayNeedSymbolizedStacks() throws Exception {
    assertThat(
            Bench.verdict(
                calibrate("[ -z \"$LLVM_DISABLE_SYMBOLIZATION\" ] && grep -q bug \"$1\"", "bug"),
                "bug!"))
        .isEqualTo(Verdict.SURVIVES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          no-such-compiler "$1"                  @ the test could not run       @ no-such-compiler: not found
          grep -q root /etc/passwd               @ alike                        @ It may ignore the candidate
          grep -q module "$1"                    @ as it treats a syntax error  @ --match
          ! grep -q 'not IR' "$1"                @ the input runs clean         @ --reference
          """)
  void aTestThatShowsNothingIsExplained(String script, String problem, String fix) {
    assertThatThrownBy(() -> calibrate(script, "bug"))
        .isInstanceOf(OracleException.class)
        .hasMessageContainingAll(problem, "command: ", "folder: ", "result:  exit", fix);
  }

  @Test
  void theWrongKindOfFailureIsRefused() {
    assertThatThrownBy(
            () ->
                bench.calibrate(
                    bench.script(COMPILER),
                    "alpha",
                    Bench.settings(
                        new Criteria(Interesting.AUTO, null, Signal.DIAGNOSTIC, null),
                        CallLimits.NONE)))
        .hasMessageStartingWith(
            "the input's failure is assertion: x in a (A.cpp), but --signal asks for diagnostic");
  }

  @Test
  void aCandidateThatPrintsTheDiagnosticByItselfIsInvalid() throws Exception {
    Oracle oracle =
        calibrate(
            """
            fail() { echo "$0:1:1: error: $1" >&2; exit 1; }
            grep -q malformed "$1" && fail "'x.op' op is bad"
            grep -q reduce_canary "$1" && fail "'builtin.module' op region should have no arguments"
            grep -q trigger "$1" && fail "'x.op' op is bad"
            exit 0
            """,
            "trigger");
    assertThat(Bench.verdict(oracle, "trigger!")).isEqualTo(Verdict.SURVIVES);
    assertThat(Bench.verdict(oracle, "malformed")).isEqualTo(Verdict.INVALID);
  }

  @Test
  void aHangIsConfirmedWithMorePatience() throws Exception {
    Oracle oracle =
        bench.calibrate(
            bench.script(
                """
                grep -q canary "$1" && exit 1
                grep -q forever "$1" && sleep 600
                grep -q slow "$1" && sleep 2
                exit 0
                """),
            "forever",
            Bench.settings(
                Criteria.AUTO, new CallLimits(Duration.ofMillis(900), Long.MAX_VALUE, null)));
    assertThat(Bench.verdict(oracle, "slow")).isEqualTo(Verdict.SURVIVES);
    assertThat(oracle.confirm(Submission.of("slow", Tag.RELAX)).verdict())
        .isEqualTo(Verdict.DISAPPEARS);
  }

  @Test
  void aCandidateThatEatsMemoryIsStopped() throws Exception {
    Oracle oracle =
        bench.calibrate(
            bench.script(
                "grep -q greedy \"$1\" && { head -c 400000000 /dev/zero; sleep 600; } | tail\n"
                    + "grep -q bug \"$1\""),
            "bug",
            Bench.settings(Criteria.AUTO, new CallLimits(Duration.ofMinutes(2), 100 << 20, null)));
    assertThat(oracle.judge(Submission.of("greedy bug", Tag.RELAX)))
        .returns(Verdict.TIMEOUT, Outcome::verdict)
        .returns("memory limit", Outcome::signature);
  }

  @Test
  void aFailureThatHidesAtFirstIsFoundAndItsRateNoted() throws Exception {
    Path count = Files.writeString(folder.resolve("count"), "");
    CommandOracle oracle =
        calibrate(
            "grep -q bug \"$1\" || exit 1\necho >>"
                + count
                + "\n[ $(($(wc -l <"
                + count
                + ") % 6)) -eq 0 ]",
            "bug");
    assertThat(oracle.rate().isSteady()).isFalse();
  }

  @Test
  void aReferenceComparesNumbersWithinTolerance() throws Exception {
    TestCommand test = bench.script("head -n 1 \"$1\"");
    // The call's own path is never the same twice, where a random number may be within the
    // tolerance.
    TestCommand good =
        bench.script("grep -q random \"$1\" && echo \"$1\" | tr -dc a-z0-9 || tail -n 1 \"$1\"");
    Tolerance loose = new Tolerance(0.01, 0, true);
    Oracle oracle =
        ReferenceOracle.calibrate(
            bench.sandbox, test, good, loose, "1.5\n1.0\n".getBytes(UTF_8), Bench.DEFAULTS);
    assertThat(oracle.tags()).containsExactly(Tag.PRESERVE, Tag.REPLACE);
    assertThat(Bench.verdict(oracle, "[2.0, 7]\n[2.0, 8]\n")).isEqualTo(Verdict.SURVIVES);
    assertThat(Bench.verdict(oracle, "[2.01e0, 7]\n[2.0, 7]\n")).isEqualTo(Verdict.DISAPPEARS);
    assertThat(Bench.verdict(oracle, "1\nrandom\n")).isEqualTo(Verdict.INVALID);
    assertThatThrownBy(
            () ->
                ReferenceOracle.calibrate(
                    bench.sandbox,
                    test,
                    good,
                    Tolerance.DEFAULT,
                    "random".getBytes(UTF_8),
                    Bench.DEFAULTS))
        .hasMessageStartingWith("the reference is unstable");
  }

  @Test
  void targetsAreClassedOneByOne() throws Exception {
    Map<String, TestCommand> targets = new LinkedHashMap<>();
    targets.put("new", bench.script("exit 0"));
    targets.put("old", bench.script("echo 'LLVM ERROR: no such instruction' >&2; exit 1"));
    targets.put("absent", bench.script("no-such-assembler"));
    targets.put("any", bench.script("echo 'k.mlir:1:1: error: expected type' >&2; exit 1"));
    assertThat(TargetSurvey.of(bench.sandbox, targets, new byte[0], Bench.DEFAULTS).rows())
        .extracting(TargetSurvey.Row::result)
        .containsExactly(
            TargetSurvey.Result.COMPILES,
            TargetSurvey.Result.TARGET_DEPENDENT,
            TargetSurvey.Result.UNAVAILABLE,
            TargetSurvey.Result.NOWHERE);
  }
}

package dev.irreduce.oracles.internal.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.irreduce.oracles.Diagnostic;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.oracles.internal.sandbox.Submission;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compilers whose messages have no form that the product knows. */
class UnknownCompilerTest {
  @TempDir Path folder;
  private Bench bench;

  @BeforeEach
  void open() throws Exception {
    bench = new Bench(folder, false);
  }

  @AfterEach
  void close() {
    bench.close();
  }

  private CommandOracle calibrate(String script, String input) throws Exception {
    return bench.calibrate(bench.script(script), input, Bench.DEFAULTS);
  }

  @Test
  void aFrameOfTheCLibraryIsNoReason() throws Exception {
    String script =
        """
        grep -q bug "$1" || exit 0
        echo '4  libc.so.6 0x00007f0000001123 __fortify_fail + 18' >&2
        echo '5  my-opt    0x0000550000002456' >&2
        exit 134
        """;
    assertThat(calibrate(script, "bug").rule()).contains("my-opt").doesNotContain("fortify");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          error: loc(\\"$name.f90\\":$$:7): T.cpp:105: not yet implemented: $why\\nLLVM ERROR: aborting | 1
          F1225 10:11:12.$$ $$ hlo.cc:15] Bad opcode $why in $name\\n*** Check failure stack trace: *** | 134
          thread 'main' panicked at src/a.rs:3:$$:\\nno $why in $name\\nnote: run with RUST_BACKTRACE=1 | 101
          panic: no $why [$name]\\n\\ngoroutine $$ [running]:\\nmain.lower()                            | 2
          Exception in thread main java.lang.IllegalStateException: $why\\n\\tat A.$name(A.java:3)      | 1
          terminate called after throwing an instance of '$why'                                         | 134
          mycc: cannot lower $why of '$name'\\ntook $$ ms                                               | 3
          Traceback (most recent call last):\\nir.MLIRError: Failure in pipeline:\\n  $why is bad       | 1
          """)
  void theLineThatSaysWhyIsPinnedAndNothingElse(String message, int status) throws Exception {
    CommandOracle oracle =
        calibrate(
            """
            echo "cannot find a cache; going on" >&2
            grep -q large "$1" && echo "warning: cannot inline a large function" >&2
            read why name rest <"$1"; name=${name#@}
            case $why in copy|swap) printf "%s\\n" >&2; exit %d;; esac
            """
                .formatted(message, status),
            "copy @solve large");
    assertThat(oracle.warning()).isEmpty();
    assertThat(oracle.rate().isSteady()).isTrue();
    assertThat(Bench.verdict(oracle, "swap @solve large")).isEqualTo(Verdict.CHANGES);
    assertThat(oracle.confirm(Submission.of("copy @g", Tag.RELAX)).holds()).isTrue();
    assertThat(oracle.confirmed("copy @g".getBytes(UTF_8)).orElseThrow().stderr())
        .doesNotContain("large");
    assertThat(oracle.confirmed("copy @h".getBytes(UTF_8))).isEmpty();
  }

  @Test
  void aCandidateThatIsRefusedLikeTheProbeIsInvalid() throws Exception {
    Outcome outcome =
        calibrate(
                """
                grep -q bug "$1" && exit 134
                grep -q module "$1" && exit 0
                printf 'Unable to read it:\\nerror: "-":2:5: odd %s\\n' "$(cat "$1")" >&2; exit 1
                """,
                "bug")
            .judge(Submission.of("type", Tag.RELAX));
    assertThat(outcome.verdict()).isEqualTo(Verdict.INVALID);
    assertThat(outcome.diagnostics()).containsExactly(new Diagnostic("k.mlir", 2, 5, "odd type"));
  }

  @ParameterizedTest
  @CsvSource({"139, crash: SIGSEGV", "3, exit 3"})
  void aBareSignalOrStatusGetsAWarning(int status, String known) throws Exception {
    assertThat(calibrate("! grep -q bug \"$1\" || exit " + status, "bug").warning().orElseThrow())
        .contains("'" + known + "'", "--match");
  }

  /**
   * Calibrates on a compiler that crashes in the pass "inline". The script that prints its stack
   * has the pass in {@code $pass}, and the number of crashes so far in {@code $n}.
   */
  private CommandOracle calibrateCrashInInline(String printStack) throws Exception {
    return calibrate(
        """
        read bug pass <"$1"; [ $bug = bug ] || exit 0
        echo >>%1$s; n=$(wc -l <%1$s)
        frames() { for f; do echo "1 opt 0x0000123 $f"; done; }
        %2$s
        exit 139
        """
            .formatted(folder.resolve("count"), printStack),
        "bug inline");
  }

  private static void assertPinsThePass(CommandOracle oracle) throws Exception {
    assertThat(Bench.verdict(oracle, "bug inline ")).isEqualTo(Verdict.SURVIVES);
    assertThat(Bench.verdict(oracle, "bug cse")).isEqualTo(Verdict.CHANGES);
  }

  @Test
  void aStackThatVariesIsPinnedByItsSteadyFrames() throws Exception {
    CommandOracle oracle =
        calibrateCrashInInline("frames a$n b$n c$n d$n e$n f$n g$n h$n i$n $pass main");
    assertThat(oracle.rate().isSteady()).isTrue();
    assertPinsThePass(oracle);
  }

  @Test
  void aStackThatVariesALittleAtFirstIsSampledFurther() throws Exception {
    assertPinsThePass(
        calibrateCrashInInline(
            """
            [ $n -le 3 ] && place="fold apply greedy" || place="print dump verify"
            frames top$n $place $pass run main
            """));
  }

  @Test
  void aStackThatVariesInAStrippedToolIsPinnedByItsAddresses() throws Exception {
    assertPinsThePass(
        calibrateCrashInInline(
            """
            [ $pass = inline ] && at=a00 || at=b00
            for offset in $((n % 9))00 $((n % 9))40 $((n % 9))80 $((n % 9))c0 $at e00 f00; do echo "1 opt 0x0000$offset"; done
            frames __libc_start_main
            """));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void theStackOfAnotherThreadIsLeftOut(int strayRun) throws Exception {
    CommandOracle oracle =
        calibrateCrashInInline(
            "[ $n -eq %d ] && frames walk verify task start || frames fold $pass run main"
                .formatted(strayRun));
    assertThat(oracle.rate().isSteady()).isTrue();
    assertThat(oracle.baseline().signature()).endsWith("in fold < inline < run < main");
    assertPinsThePass(oracle);
  }

  @Test
  void aHangInPlaceOfAStackThatBrokeOffIsNotWaitedFor() throws Exception {
    assertPinsThePass(
        calibrateCrashInInline(
            """
            echo "PLEASE submit a bug report" >&2
            [ $n -eq 1 ] && exit 139
            [ $n -eq 2 ] && sleep 600
            frames fold $pass run main
            """));
  }

  @Test
  void aStackThatOnceBreaksOffIsSampledFurther() throws Exception {
    assertPinsThePass(
        calibrateCrashInInline(
            """
            echo "PLEASE submit a bug report" >&2
            [ $n -eq 2 ] && exit 139
            [ $n -le 4 ] && place="fold apply greedy drive" || place="print dump emit verify"
            frames $place $pass run main
            """));
  }

  @Test
  void aRunOfTheFirstReleaseKeepsItsLooserRule() throws Exception {
    CommandOracle oracle =
        CommandOracle.calibrate(
            bench.sandbox.recordedIn(
                new Recording(List.of(), take -> {}, false, command -> command)),
            bench.script("grep 'fatal' \"$1\" || exit 0; exit 134"),
            "fatal copy".getBytes(UTF_8),
            Bench.DEFAULTS);
    assertThat(Bench.verdict(oracle, "fatal swap")).isEqualTo(Verdict.SURVIVES);
  }

  @Test
  void aFileThatOnlyTheFreshFolderLacksIsNotBlamed() {
    assertThatThrownBy(
            () ->
                calibrate(
                    "case $PWD in */work) echo 'error: no library' >&2; exit 1;; esac\n"
                        + "! grep -q 'not IR' \"$1\"",
                    "fine"))
        .hasMessageStartingWith("the input runs clean");
  }
}

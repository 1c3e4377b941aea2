package dev.irreduce.reducer.internal.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.reducer.ExampleRun;
import dev.irreduce.reducer.Tools;
import dev.irreduce.reducer.WorkingFolder;
import dev.irreduce.reducer.internal.evidence.Chain;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.io.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs that are stopped in every way, and taken up again. */
class ResumeIT {
  @TempDir static Path shared;
  private static List<String> unbrokenSteps;
  private static int unbrokenCalls;

  @WorkingFolder Path folder;
  private ExampleRun example;

  @BeforeAll
  static void runUnbroken() throws Exception {
    ExampleRun unbroken = new ExampleRun(shared);
    assertThat(unbroken.reduce().status()).isZero();
    unbrokenSteps = unbroken.steps();
    unbrokenCalls = unbroken.calls().size();
  }

  @BeforeEach
  void setUp() throws IOException {
    example = new ExampleRun(folder);
  }

  /** From another folder, as a morning's shell may well be. */
  private Tools.Result resume(String... more) throws Exception {
    return Tools.reduce(
        shared,
        Stream.concat(Stream.of("resume", example.run.toString()), Stream.of(more))
            .toArray(String[]::new));
  }

  private void assertEndsAsIfUnbroken(Tools.Result last) throws Exception {
    assertThat(last.status()).as(last.err()).isZero();
    assertThat(example.steps()).isEqualTo(unbrokenSteps);
    assertThat(Hashes.of(example.output)).isEqualTo(unbrokenSteps.get(unbrokenSteps.size() - 1));
    assertThat(Chain.check(example.run).fault()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "KILL, 3, --quiet",
    "KILL, 14, --no-namespace",
    "HUP, 9, --quiet",
    "TERM, 20, --quiet"
  })
  void aSignalCostsOnlyTheCallInFlightAndLeavesNothingBehind(String signal, int call, String option)
      throws Exception {
    Process process = example.startUntil(call, option);
    List<ProcessHandle> children = process.descendants().toList();
    Tools.run(folder, "", List.of("sh", "-c", "kill -s " + signal + " " + process.pid()));
    assertThat(process.waitFor()).isEqualTo(signal.equals("KILL") ? 137 : 130);
    Tools.awaitEnd(children);
    assertThat(folder.resolve("scratch")).isEmptyDirectory();
    assertEndsAsIfUnbroken(resume());
    assertThat(example.calls()).hasSize(unbrokenCalls + 1);
  }

  @Test
  void aSecondLiveRunIsRefusedAndTheSameCommandResumes() throws Exception {
    Process process = example.startUntil(12);
    try {
      assertThat(List.of(example.reduce(), resume()))
          .allMatch(
              second -> second.status() == 2 && second.err().contains("another reduce is running"));
      assertThat(example.reduce("--no-twin").err()).contains("is running with this output");
      assertThat(folder.resolve("input.mlir.2.reduce")).doesNotExist();
      assertThat(resume("-o", "other.mlir").err()).contains("is running in this folder");
    } finally {
      process.destroyForcibly().waitFor();
    }
    assertEndsAsIfUnbroken(example.reduce());
    assertThat(example.reduce().err()).contains("has finished");
    assertThat(example.calls()).hasSize(unbrokenCalls + 1);
  }

  @Test
  void tornLinesAreWrittenAgain() throws Exception {
    example.reduce("--max-calls", "5");
    Files.delete(example.run.resolve("result.json"));
    String steps = Files.readString(example.run.resolve("steps.jsonl"));
    Files.writeString(example.run.resolve("steps.jsonl"), steps.substring(0, steps.length() - 40));
    Files.writeString(
        example.run.resolve("attempts.jsonl"), "{\"call\":6,\"te", StandardOpenOption.APPEND);
    Files.delete(folder.resolve("input.mlir"));
    assertEndsAsIfUnbroken(resume());
    // The run that stopped confirmed its result. Its last candidate ran clean, so it ran no probe.
    assertThat(example.calls()).hasSize(unbrokenCalls + 1);
  }

  /** Turns the last line that has this text into zero bytes, as a loss of power may. */
  private void zeroLastAttemptWith(String text, String lineBreak) throws IOException {
    Path file = example.run.resolve("attempts.jsonl");
    String all = Files.readString(file);
    int start = all.lastIndexOf('\n', all.lastIndexOf(text)) + 1;
    int end = all.indexOf('\n', start);
    Files.writeString(
        file,
        all.substring(0, start) + "\0".repeat(end - start) + lineBreak + all.substring(end + 1));
  }

  /** The call at which the unbroken run first had these answers: + is a step, and - a rejection. */
  private static int firstCallsWith(String answers) throws IOException {
    String all =
        Run.read(shared.resolve("input.mlir.reduce")).history().attempts().stream()
            .map(attempt -> attempt.kept() ? "+" : "-")
            .collect(joining());
    assertThat(all).contains(answers);
    return all.indexOf(answers) + 1;
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\0"})
  void aDamagedRejectionSinceTheLastStepIsOnlyAskedAgain(String lineBreak) throws Exception {
    int call = firstCallsWith("--");
    example.reduce("--max-calls", Integer.toString(call + 1));
    zeroLastAttemptWith("{\"call\":" + call + ",", lineBreak);
    assertThat(Tools.reduce(folder, "report", example.run.toString()).status()).isZero();
    assertEndsAsIfUnbroken(resume());
    assertThat(resume().err()).contains("damaged lines").doesNotContain("sets out anew");
  }

  @Test
  void aDamagedRejectionBeforeAStepLosesNoStepButADamagedStepIsAFault() throws Exception {
    int call = firstCallsWith("-+");
    example.reduce("--max-calls", Integer.toString(call + 1));
    zeroLastAttemptWith("{\"call\":" + call + ",", "\0");
    assertThat(resume().err()).contains("sets out anew from the best step");
    assertThat(Tools.ops(example.output)).isLessThanOrEqualTo(4);
    assertThat(Chain.check(example.run).fault()).isEmpty();

    zeroLastAttemptWith("\"kept\":true", "\n");
    assertThat(resume().err()).contains("its line in attempts.jsonl is damaged");
  }

  @Test
  void longOutputIsRecordedByItsEndsAndItsMiddleStillCounts() throws Exception {
    Tools.script(
        folder.resolve("compiler"),
        "head -c 300000 /dev/zero; grep -q math.exp \"$1\" && echo BOOM; head -c 300000 /dev/zero");
    example.reduce("--match", "BOOM", "--max-calls", "1");
    Path calibration = example.run.resolve("calibration.jsonl");
    long size = Files.size(calibration);
    assertThat(size / Files.readAllLines(calibration).size()).isLessThan(128 << 10);
    Tools.Result resumed = resume("--max-calls", "1");
    assertThat(resumed.status()).as(resumed.err()).isZero();
    assertThat(calibration).hasSize(size);
  }

  @Test
  void aTimeLimitEndsTheCallInFlight() throws Exception {
    example.reduce("--max-calls", "2");
    Files.createFile(folder.resolve("wait-at-" + (example.calls().size() + 1)));
    Tools.Result stopped = resume("--max-time", "3s", "--json");
    assertThat(stopped.status()).isZero();
    assertThat(stopped.out().lines().reduce((first, last) -> last).orElseThrow())
        .contains("\"event\":\"done\"", "\"ending\":\"budget_spent\"");
    assertThat(stopped.err()).contains("go on with: reduce resume");
  }

  @Test
  void aFullDiskStopsTheRunWithoutLoss() throws Exception {
    List<String> privately = List.of("unshare", "--map-root-user", "--mount", "sh", "-c");
    Tools.need(
        Stream.concat(privately.stream(), Stream.of("mount -t tmpfs none '" + folder + "'"))
            .toArray(String[]::new));
    String script =
        """
        mkdir disk && mount -t tmpfs -o size=48k none disk
        "$@" --run-dir disk/run 2>first; echo $? >>first
        mount -o remount,size=8m disk
        "$1" resume disk/run && cp -r disk/run input.mlir.reduce
        """;
    Tools.Result last =
        Tools.run(
            folder,
            "",
            Stream.of(privately, List.of(script, "sh", Tools.LAUNCHER), ExampleRun.COMMAND)
                .flatMap(List::stream)
                .toList());
    assertThat(folder.resolve("first"))
        .content()
        .contains("No space left", "reduce resume disk/run")
        .endsWith("\n1\n");
    assertEndsAsIfUnbroken(last);
  }

  @Test
  void aDeletedToolIsNotReadAsTheBugGoing() throws Exception {
    example.reduce("--max-calls", "6");
    Path away = Files.move(folder.resolve("compiler"), folder.resolve("away"));
    Tools.Result stopped = resume("--retry-for", "1s");
    assertThat(stopped.status()).isEqualTo(1);
    assertThat(stopped.err())
        .contains("trying again in 1s", "the oracle stopped working", "./compiler");

    // A script that hides the trouble looks like a bug that is gone, until the best result is
    // rerun.
    Tools.script(folder.resolve("compiler"), "exit 0");
    assertThat(resume("--retry-for", "1s").err())
        .contains("rejections are void", "the oracle stopped working");

    Files.move(away, folder.resolve("compiler"), StandardCopyOption.REPLACE_EXISTING);
    assertEndsAsIfUnbroken(resume());
  }

  @Test
  void changesAreNoticedAndTheOldRunIsKept() throws Exception {
    example.reduce("--max-calls", "3");
    List<String> before = example.steps();
    Files.writeString(folder.resolve("test.sh"), "# edited\n", StandardOpenOption.APPEND);
    assertThat(resume())
        .returns(2, Tools.Result::status)
        .extracting(Tools.Result::err)
        .asString()
        .contains("test.sh, has changed", "Put the old one back from");
    assertThat(example.reduce("--run-dir", example.run.toString()).err())
        .contains("the oracle has changed", "never overwritten");
    assertThat(example.reduce("--max-calls", "0").err())
        .contains("a new run starts in input.mlir.2.reduce");
    Files.writeString(folder.resolve("input.mlir"), "// edited\n", StandardOpenOption.APPEND);
    assertThat(resume().err()).contains("input.mlir, has changed", "type the command again");
    assertThat(example.steps()).isEqualTo(before);
  }

  @Test
  void anotherVersionsJournalGivesANewSegmentFromTheBestStep() throws Exception {
    example.reduce("--max-calls", "6");
    List<String> before = example.steps();
    Path attempts = example.run.resolve("attempts.jsonl");
    Files.writeString(
        attempts, Files.readString(attempts).replaceFirst("\"text\":\"", "\"text\":\"other"));
    assertThat(resume("--max-calls", "4").err()).contains("sets out anew from the best step");
    assertThat(resume().err()).doesNotContain("sets out anew");
    assertThat(example.steps()).startsWith(before.toArray(String[]::new));
    assertThat(Tools.ops(example.output)).isLessThanOrEqualTo(4);
    assertThat(Tools.reduce(folder, "verify", example.run.toString()).status()).isZero();
  }

  @Test
  void jobsGiveTheSameStepsAndEachHasItsSlot() throws Exception {
    assertEndsAsIfUnbroken(example.reduce("--jobs", "3"));
    assertThat(example.calls()).contains("0", "1").isSubsetOf("0", "1", "2");
  }

  @Test
  void beyondTheDiskLimitLargeStepsLeaveOnlyTheirHash() throws Exception {
    Files.writeString(
        folder.resolve("input.mlir"),
        "x.noise {text = \""
            + "a".repeat(20_000)
            + "\"}\n"
            + Files.readString(folder.resolve("input.mlir")));
    example.reduce("--max-disk", "1K");
    Run run = Run.read(example.run);
    assertThat(run.steps().subList(1, run.steps().size()))
        .anyMatch(step -> !run.holds(step))
        .allMatch(step -> run.holds(step) == step.bytes() < 20_000);
    assertThat(Tools.reduce(folder, "verify", example.run.toString()).out())
        .contains("verified", "as a hash only");
  }

  @ParameterizedTest
  @CsvSource({"NO_COLOR=, true", "NO_COLOR=1, false"})
  void aTerminalGetsALiveLineAndALogGetsTimes(String setting, boolean colour) throws Exception {
    Tools.need("script", "--version");
    String line =
        "env TERM=xterm "
            + setting
            + " "
            + ShellWords.quote(Tools.LAUNCHER)
            + " "
            + String.join(" ", ExampleRun.COMMAND);
    String shown =
        Tools.run(folder, "", List.of("script", "--quiet", "--command", line, "/dev/null")).out();
    assertThat(shown)
        .containsPattern(
            "\r\\S+ ops, [\\d,]+ bytes\\S* \\| call \\d+ \\| last gain \\d+s ago \\| \\w+");
    assertThat(shown.contains("\033[")).isEqualTo(colour);
    assertThat(example.reduce().err().lines())
        .isNotEmpty()
        .allMatch(each -> each.matches("\\d{4}-\\d\\d-\\d\\d [\\d:]{8} \\P{Cc}+"));
  }

  @Test
  void aScriptBehindItsInterpreterCountsAsTheOracle() throws Exception {
    String[] command = {
      "input.mlir", "--max-calls", "1", "--", "sh", folder.resolve("test.sh").toString()
    };
    Tools.reduce(folder, command);
    assertThat(resume("--max-calls", "1").status()).isZero();
    Files.writeString(folder.resolve("test.sh"), "# edited\n", StandardOpenOption.APPEND);
    assertThat(resume().err()).contains("test.sh, has changed");
    assertThat(Tools.reduce(folder, command).err())
        .contains("the oracle has changed", "input.mlir.2.reduce");
  }
}

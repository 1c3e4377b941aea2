package dev.irreduce.oracles.internal.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProtocolTest {
  private static final OracleSettings EXIT_ZERO =
      Bench.settings(new Criteria(Interesting.EXIT_ZERO, null, null, null), CallLimits.NONE);

  @TempDir Path folder;

  @Test
  void theCandidateArrivesInEveryWayThatOtherReducersUse() throws Exception {
    try (Bench bench = new Bench(folder, true)) {
      Oracle oracle =
          bench.calibrate(
              bench.script(
                  """
                  set -e
                  [ "$(ls)" = k.mlir ] && [ "$1" = "$PWD/k.mlir" ] && [ "$REDUCE_CANDIDATE" = "$1" ] || exit 1
                  [ -z "$(ls "$TMPDIR")" ] && grep -q stores "$REDUCE_EXPECT" && cmp - k.mlir || exit 1
                  touch litter "$TMPDIR/litter"
                  grep -q "$REDUCE_TAG" k.mlir
                  """),
              "observe",
              EXIT_ZERO);
      assertThat(Bench.verdict(oracle, "relax")).isEqualTo(Verdict.SURVIVES);
      assertThat(Bench.verdict(oracle, "observe")).isEqualTo(Verdict.DISAPPEARS);
    }
    assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("reduce-"));
  }

  @Test
  void thePlaceholderAndTheInputsNameMeanTheCandidate() throws Exception {
    Path input = Files.writeString(folder.resolve("k.mlir"), "");
    Path odd = Path.of("/a b/k.mlir");
    assertThat(
            TestCommand.command(List.of("cat", input.toString(), "-n"), Optional.of(input))
                .wordsFor(odd))
        .endsWith("/a b/k.mlir", "-n");
    assertThat(TestCommand.command(List.of("cat", "--pass=cse{}"), Optional.empty()).wordsFor(odd))
        .endsWith("--pass=cse{}", "/a b/k.mlir");
    assertThat(TestCommand.command(List.of("sh", "-c", "cat {}"), Optional.empty()).wordsFor(odd))
        .endsWith("cat '/a b/k.mlir'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void nothingOutlivesACall(boolean namespace) throws Exception {
    String mark = "sleep 86" + ProcessHandle.current().pid();
    try (Bench bench = new Bench(folder, namespace)) {
      Oracle oracle =
          bench.calibrate(
              bench.script(
                  mark + " &\nsetsid " + mark + " &\ngrep -q quick \"$1\" || timeout 900 " + mark),
              "quick",
              Bench.settings(
                  new Criteria(Interesting.EXIT_ZERO, null, null, null),
                  new CallLimits(Duration.ofSeconds(2), Long.MAX_VALUE, null)));
      assertThat(Bench.verdict(oracle, "slow")).isEqualTo(Verdict.TIMEOUT);
    }
    for (ProcessHandle stray :
        ProcessHandle.allProcesses()
            .filter(process -> process.info().commandLine().orElse("").endsWith(mark))
            .toList()) {
      assertThat(stray.onExit()).succeedsWithin(Duration.ofSeconds(30));
    }
  }

  @Test
  void aFloodOfOutputKeepsItsStartAndEnd() throws Exception {
    try (Bench bench = new Bench(folder, true)) {
      Execution run =
          bench.sandbox.run(
              Sandbox.Call.of(
                  bench.script("echo first; yes | head -c 60000000; echo last; kill -ABRT $$"),
                  null),
              Submission.probe("".getBytes(UTF_8)));
      assertThat(run.stdout().length()).isLessThan(9_000_000);
      assertThat(run.stdout().startsWith("first\n") && run.stdout().endsWith("last\n")).isTrue();
      assertThat(run.status()).isEqualTo(134);
    }
  }

  @Test
  void matchAndExitStatusMustBothHold() throws Exception {
    try (Bench bench = new Bench(folder, true)) {
      Oracle oracle =
          bench.calibrate(
              bench.script("cat >&2; grep -qv fail \"$1\""),
              "fail here",
              Bench.settings(
                  new Criteria(Interesting.EXIT_NONZERO, Pattern.compile("h.re"), null, null),
                  CallLimits.NONE));
      assertThat(Bench.verdict(oracle, "fail there")).isEqualTo(Verdict.SURVIVES);
      assertThat(Bench.verdict(oracle, "fail")).isNotEqualTo(Verdict.SURVIVES);
      assertThat(Bench.verdict(oracle, "here")).isEqualTo(Verdict.DISAPPEARS);
    }
  }

  @Test
  void aScriptThatHasGoneGivesNoEvidence() throws Exception {
    try (Bench bench = new Bench(folder, true)) {
      TestCommand test = bench.script("grep -q bug \"$1\"");
      Oracle oracle = bench.calibrate(test, "bug", EXIT_ZERO);
      Files.delete(test.program());
      assertThat(Bench.verdict(oracle, "bug")).isEqualTo(Verdict.INCONCLUSIVE);
    }
  }
}

package dev.irreduce.oracles.internal.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Launchers made of shell; the reducer's tests use a real {@code srun}. */
class LauncherTest {
  private static final String CRASH =
      "grep -q bug \"$1\" || exit 0; echo 'LLVM ERROR: no' >&2; exit 1";

  @TempDir Path folder;

  private Sandbox through(String launcher) throws Exception {
    Files.writeString(folder.resolve("launch"), launcher + "\n");
    return Sandbox.open(
        new SandboxOptions(folder, folder, true, 1, Optional.of("sh launch")), "my 'k'.mlir");
  }

  private static CommandOracle calibrate(Sandbox bench, String script, OracleSettings settings)
      throws Exception {
    return CommandOracle.calibrate(
        bench, TestCommand.shell("set -- {}; " + script, false), "bug".getBytes(UTF_8), settings);
  }

  @Test
  void whatTheLauncherSaysIsNotTheTestsOutput() throws Exception {
    try (Sandbox bench =
        through("echo 'error: queued' >&2; env -i PATH=\"$PATH\" \"$@\"; echo 'error: bye' >&2")) {
      CommandOracle oracle =
          calibrate(bench, "[ \"$REDUCE_SLOT\" = 0 ] || exit 0; " + CRASH, Bench.DEFAULTS);
      assertThat(oracle.baseline().signature()).isEqualTo("compile-failure: LLVM ERROR: no");
      assertThat(Bench.verdict(oracle, "fine")).isEqualTo(Verdict.DISAPPEARS);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"exit 1", "exit 0", "\"$@\"; exit 1", "\"$@\" | head -n 1"})
  void aLaunchersFailureIsNoVerdict(String failure) throws Exception {
    try (Sandbox bench = through("exec \"$@\"")) {
      CommandOracle oracle =
          calibrate(
              bench,
              CRASH,
              Bench.settings(
                  new Criteria(Interesting.EXIT_NONZERO, null, null, null), CallLimits.NONE));
      Files.writeString(folder.resolve("launch"), failure + "\n");
      assertThat(oracle.judge(Submission.of("bug", Tag.RELAX)))
          .returns(Verdict.INCONCLUSIVE, Outcome::verdict)
          .matches(outcome -> outcome.signature().contains("the launcher"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"$@\"; echo 'slurmstepd: error: Detected 1 oom-kill event(s) in StepId=7.0.' >&2; exit 1",
        "\"$@\" | head -n 1; echo 'srun: error: node1: task 0: Out Of Memory' >&2; exit 1"
      })
  void aJobThatRanOutOfMemoryIsAnAnswer(String launcher) throws Exception {
    try (Sandbox bench = through("exec \"$@\"")) {
      CommandOracle oracle = calibrate(bench, CRASH, Bench.DEFAULTS);
      Files.writeString(folder.resolve("launch"), launcher + "\n");
      assertThat(oracle.judge(Submission.of("bug", Tag.RELAX)))
          .returns(Verdict.TIMEOUT, Outcome::verdict)
          .returns("memory limit", Outcome::signature);
    }
  }

  @Test
  void theTimeoutRunsFromTheStartOfTheTest() throws Exception {
    try (Sandbox bench = through("exec \"$@\"")) {
      CommandOracle oracle =
          calibrate(
              bench,
              "grep -q slow \"$1\" && sleep 600; " + CRASH,
              Bench.settings(
                  Criteria.AUTO, new CallLimits(Duration.ofSeconds(2), Long.MAX_VALUE, null)));
      assertThat(Bench.verdict(oracle, "slow bug")).isEqualTo(Verdict.TIMEOUT);
      Files.writeString(folder.resolve("launch"), "sleep 3; exec \"$@\"\n");
      assertThat(Bench.verdict(oracle, "bug")).isEqualTo(Verdict.SURVIVES);
    }
  }
}

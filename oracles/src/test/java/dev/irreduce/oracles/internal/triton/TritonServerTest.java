package dev.irreduce.oracles.internal.triton;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.Programs;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.sandbox.Submission;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The process that forks each call. It needs no Triton to run a plain module. */
class TritonServerTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"1, EXITED", "300, OUT_OF_MEMORY"})
  void theMemoryLimitCountsWhatACallStarts(int megabytes, Execution.Ending ending)
      throws Exception {
    assumeTrue(Programs.find("python3", folder).isPresent(), "python3 is not on PATH");
    try (Sandbox sandbox = Sandbox.open(SandboxOptions.local(folder, true), "k.ttir");
        Triton server = Triton.start(sandbox, "python3", "")) {
      Files.writeString(
          sandbox.scratch("hungry.py"),
          """
          import subprocess, sys
          def main(candidate, megabytes):
              code = f"import time; held = b'x' * ({megabytes} << 20); time.sleep({megabytes} / 10)"
              return subprocess.call(["env", sys.executable, "-c", code])
          """);
      Sandbox.Call call =
          Sandbox.Call.of(server.call("hungry", List.of(Integer.toString(megabytes))), null)
              .limited(200 << 20);
      Execution run = sandbox.test(call, Submission.of("", Tag.PRESERVE));
      assertThat(run.ending()).as(run.stderr()).isEqualTo(ending);
      assertThat(run.status() == 0).as(run.stderr()).isEqualTo(ending == Execution.Ending.EXITED);
    }
  }
}

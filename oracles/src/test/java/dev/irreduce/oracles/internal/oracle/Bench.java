package dev.irreduce.oracles.internal.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** Calibrates shell scripts in a test's folder. */
final class Bench implements AutoCloseable {
  static final OracleSettings DEFAULTS = settings(Criteria.AUTO, CallLimits.NONE);

  final Sandbox sandbox;
  private final Path folder;

  Bench(Path folder, boolean namespace) throws Exception {
    this.folder = folder;
    sandbox = Sandbox.open(SandboxOptions.local(folder, namespace), "k.mlir");
  }

  static OracleSettings settings(Criteria criteria, CallLimits limits) {
    return OracleSettings.of(criteria, limits, note -> {});
  }

  TestCommand script(String body) throws Exception {
    Path file =
        Files.writeString(Files.createTempFile(folder, "test", ".sh"), "#!/bin/sh\n" + body + "\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    return TestCommand.script(file.toString(), List.of(), folder);
  }

  CommandOracle calibrate(TestCommand command, String input, OracleSettings options)
      throws Exception {
    return CommandOracle.calibrate(sandbox, command, input.getBytes(UTF_8), options);
  }

  static Verdict verdict(Oracle oracle, String text) throws InterruptedException {
    return oracle.judge(Submission.of(text, Tag.RELAX)).verdict();
  }

  @Override
  public void close() {
    sandbox.close();
  }
}

package dev.irreduce.reducer.internal.timing;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.Listener;
import dev.irreduce.reducer.Report;
import dev.irreduce.reducer.internal.document.LazyReport;
import dev.irreduce.reducer.internal.io.Copyable;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a study is to leave out in turn, and how it builds and times each variant. */
public final class StudyPlan extends Copyable<StudyPlan> {
  /** Null in a study of switches. */
  public @Nullable Path payload;

  public String passes = "";
  public String post = "";
  public @Nullable String lower;
  public @Nullable String opt;
  public List<String> switches = List.of();
  public String build = "";
  public String harness = "";
  public boolean adding;
  public int rounds = 5;
  public String cpus = "";
  public Duration timeout = Duration.ofMinutes(10);

  public Report run(Listener listener) throws IOException, InterruptedException, OracleException {
    try (Sandbox bench =
        Sandbox.open(SandboxOptions.local(SandboxOptions.temporary(), true), "payload.mlir")) {
      ToolRunner shell = new ToolRunner(bench);
      Builder builder = payload != null ? ofPasses(shell, payload) : ofSwitches(shell);
      List<String> pinning = shell.pinning(cpus);
      if (pinning.isEmpty()) {
        InputErrors.require(
            cpus.isEmpty(), "--cpus " + cpus + ": taskset cannot pin a process there");
        listener.warning("taskset does not work here, so runs are not pinned and will be noisier");
      }
      Study study =
          new Study(
              builder, shell, new Study.Settings(adding, rounds, pinning, timeout, listener::note));
      StudyReport report = new StudyReport(study, Effect.of(study));
      return new LazyReport(report::text, () -> report.json() + "\n");
    }
  }

  private Builder ofSwitches(ToolRunner shell) {
    InputErrors.require(
        post.isEmpty() && lower == null && opt == null,
        "--post, --lower and --opt go with --passes; name your files in the commands");
    InputErrors.require(
        (build + harness).contains(SwitchBuilder.PLACE),
        "--build or --harness must say where the switches go, with " + SwitchBuilder.PLACE);
    return new SwitchBuilder(shell, switches, build, harness, timeout);
  }

  private Builder ofPasses(ToolRunner shell, Path ir) throws IOException, InterruptedException {
    Pipeline ablated = Pipeline.parse("--passes", passes).unwrapped();
    Pipeline always = Pipeline.parse("--post", post).unwrapped();
    Optional<Pipeline> lowering =
        Optional.ofNullable(lower).map(text -> Pipeline.parse("--lower", text));
    InputErrors.require(ablated.size() > 0, "--passes names no pass");

    InputErrors.require(Files.isRegularFile(ir), ir + ": no such file");
    Path tool =
        (opt != null ? shell.find(opt) : NativeHarness.newest(shell, "mlir-opt"))
            .orElseThrow(
                () ->
                    new InputException(
                        requireNonNullElse(opt, "mlir-opt")
                            + " was not found; name the tool with --opt"));
    return new PassBuilder(
        shell, tool, ir.toAbsolutePath(), ablated, always, harness(shell, tool, lowering), timeout);
  }

  private PassBuilder.Harness harness(ToolRunner shell, Path tool, Optional<Pipeline> lowering)
      throws IOException, InterruptedException {
    boolean isFile = !harness.contains("\0") && Files.isRegularFile(Path.of(harness));
    boolean isSource = harness.matches(".*\\.(c|cc|cpp|cxx)") && (isFile || !harness.contains(" "));
    InputErrors.require(isFile || !isSource, harness + ": no such file");
    InputErrors.require(isSource || lower == null, "--lower goes with a C harness");
    try {
      return isSource
          ? new NativeHarness(shell, tool, Path.of(harness).toAbsolutePath(), lowering, timeout)
          : PassBuilder.Harness.of(
              isFile ? TestCommand.script(harness, List.of(), Path.of("")).toString() : harness);
    } catch (OracleException e) {
      throw new InputException(String.valueOf(e.getMessage()));
    }
  }
}

package dev.irreduce.reducer.internal.timing;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.SandboxOptions;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.tool.Meter;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.Listener;
import dev.irreduce.reducer.PassStudy;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.io.Release;
import dev.irreduce.reducer.internal.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The settings of a pass study, and the code that checks them and starts the study. */
public record StudyPlan(Subject subject, OptSettings opt, Timing timing) {
  /**
   * The passes or switches under study.
   *
   * @param words all that the user gave for it
   */
  public record Subject(List<String> words, Setup setup) {}

  /** Checks the settings, finds the tools, and returns what builds each variant. */
  @FunctionalInterface
  public interface Setup {
    VariantBuilder builder(ToolRunner shell, OptSettings opt, Duration timeout)
        throws IOException, InterruptedException;
  }

  /** The values of {@code --post}, {@code --lower} and {@code --opt}; null means the default. */
  public record OptSettings(String post, @Nullable String lowering, @Nullable String tool) {
    public static final OptSettings NONE = new OptSettings("", null, null);
  }

  /** How variants are timed. With {@code adding}, each has one factor instead of all but one. */
  public record Timing(boolean adding, int rounds, String cpus, Duration timeout) {
    public static final Timing DEFAULT = new Timing(false, 5, "", Duration.ofMinutes(10));
  }

  /** Runs the study. With a folder, it goes on from where an earlier one was stopped there. */
  public PassStudy.Result run(@Nullable Path runDir, Listener listener)
      throws IOException, InterruptedException, OracleException {
    try (Sandbox sandbox =
        Sandbox.open(SandboxOptions.local(SandboxOptions.temporary(), true), "payload.mlir")) {
      ToolRunner shell = new ToolRunner(sandbox);
      VariantBuilder builder = subject.setup().builder(shell, opt, timing.timeout());
      List<String> pinning = new Meter(shell).pinning(timing.cpus());
      if (pinning.isEmpty()) {
        InputErrors.require(
            timing.cpus().isEmpty(),
            "--cpus " + timing.cpus() + ": taskset cannot pin a process there");
        listener.warning("taskset does not work here, so runs are not pinned and will be noisier");
      }
      List<String> words = new ArrayList<>(subject.words());
      words.add(requireNonNullElse(opt.tool(), ""));
      try (StudyFolder folder =
          new StudyFolder(
              runDir != null ? runDir : shell.folder("study"),
              StudyIdentity.of(Release.version() + opt + timing, words, shell),
              listener::note)) {
        return measure(builder, shell, folder, pinning, listener);
      }
    }
  }

  /** The folder is kept only if the study is cut short. */
  private PassStudy.Result measure(
      VariantBuilder builder,
      ToolRunner shell,
      StudyFolder folder,
      List<String> pinning,
      Listener listener)
      throws IOException, InterruptedException, OracleException {
    try {
      Study study = new Study(builder, shell, folder, timing, pinning, listener::note);
      StudyReport report = new StudyReport(study, new EffectFinder(study).find());
      folder.discard();
      return report;
    } catch (OracleException nothingToCompare) {
      folder.discard();
      throw nothingToCompare;
    }
  }

  public static Subject ofSwitches(List<String> switches, String build, String harness) {
    return new Subject(
        List.of(switches.toString(), build, harness), switchSetup(switches, build, harness));
  }

  private static Setup switchSetup(List<String> switches, String build, String harness) {
    return (shell, opt, timeout) -> {
      InputErrors.require(
          opt.equals(OptSettings.NONE),
          "--post, --lower and --opt go with --passes; name your files in the commands");
      InputErrors.require(
          (build + harness).contains(SwitchBuilder.PLACE),
          "--build or --harness must say where the switches go, with " + SwitchBuilder.PLACE);
      return new SwitchBuilder(shell, switches, build, harness, timeout);
    };
  }

  public static Subject ofPasses(Path payload, String passes, String harness) {
    return new Subject(
        List.of(payload.toString(), passes, harness), passSetup(payload, passes, harness));
  }

  private static Setup passSetup(Path payload, String passes, String harness) {
    return (shell, opt, timeout) -> {
      Pipeline studied = Pipeline.parse("--passes", passes).unwrapped();
      Pipeline post = Pipeline.parse("--post", opt.post()).unwrapped();
      Optional<Pipeline> lowering =
          Optional.ofNullable(opt.lowering()).map(text -> Pipeline.parse("--lower", text));
      InputErrors.require(studied.size() > 0, "--passes names no pass");
      InputErrors.require(Files.isRegularFile(payload), payload + ": no such file");
      String name = requireNonNullElse(opt.tool(), "mlir-opt");
      Path tool =
          (opt.tool() != null ? shell.find(name) : NativeHarness.newest(shell, name))
              .orElseThrow(
                  () -> new InputException(name + " was not found; name the tool with --opt"));
      PassBuilder.Harness runner = harness(harness, shell, tool, lowering, timeout);
      return new PassBuilder(shell, tool, payload.toAbsolutePath(), studied, post, runner, timeout);
    };
  }

  /** Decides whether the value of {@code --harness} is a C file, a script or a line of shell. */
  private static PassBuilder.Harness harness(
      String harness, ToolRunner shell, Path tool, Optional<Pipeline> lowering, Duration timeout)
      throws IOException, InterruptedException {
    boolean isFile = !harness.contains("\0") && Files.isRegularFile(Path.of(harness));
    boolean isSource = harness.matches(".*\\.(c|cc|cpp|cxx)") && (isFile || !harness.contains(" "));
    InputErrors.require(isFile || !isSource, harness + ": no such file");
    InputErrors.require(isSource || lowering.isEmpty(), "--lower goes with a C harness");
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

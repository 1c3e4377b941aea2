package dev.irreduce.reducer.internal.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Shell;
import dev.irreduce.oracles.TestCommand;
import dev.irreduce.oracles.Workbench;
import dev.irreduce.reducer.internal.pipeline.Pipeline;
import dev.irreduce.reducer.internal.timing.Builder;
import dev.irreduce.reducer.internal.timing.Effect;
import dev.irreduce.reducer.internal.timing.NativeHarness;
import dev.irreduce.reducer.internal.timing.PassBuilder;
import dev.irreduce.reducer.internal.timing.Study;
import dev.irreduce.reducer.internal.timing.StudyReport;
import dev.irreduce.reducer.internal.timing.SwitchBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "passes",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    sortOptions = false,
    usageHelpWidth = 100,
    customSynopsis = {
      "reduce passes --payload FILE --harness FILE|COMMAND --passes LIST [OPTION]...",
      "       reduce passes --switches LIST [--build COMMAND] --harness COMMAND [OPTION]..."
    },
    description =
        "Leave each pass out in turn, to find those that speed and correctness depend on.")
final class PassesCommand implements Callable<Integer> {
  private final Console console;

  @Option(names = "--payload", paramLabel = "FILE", description = "The IR that the passes run on.")
  @Nullable Path payload;

  @Option(
      names = "--harness",
      paramLabel = "FILE|COMMAND",
      required = true,
      description =
          "A C file to link the payload with, or a command that is given its IR. It exits 0 if the"
              + " result is right, and may print its own time, as in '8.05 ms'.")
  String harness = "";

  @Option(
      names = "--passes",
      paramLabel = "LIST",
      description = "The passes to ablate, as in a pipeline.")
  @Nullable String passes;

  @Option(
      names = "--post",
      paramLabel = "LIST",
      description = "Passes that always run after those.")
  String post = "";

  @Option(
      names = "--lower",
      paramLabel = "LIST",
      description =
          "For a C harness, the passes down to the LLVM dialect (default: the usual ones).")
  @Nullable String lower;

  @Option(
      names = "--opt",
      paramLabel = "TOOL",
      description = "The opt tool (default: mlir-opt, or the newest mlir-opt-N).")
  @Nullable String opt;

  @Option(
      names = "--switches",
      paramLabel = "LIST",
      split = ",",
      description =
          "Ablate these words in place of passes. Commands get those that stay at {switches}.")
  List<String> switches = new ArrayList<>();

  @Option(
      names = "--build",
      paramLabel = "COMMAND",
      description = "With --switches, builds {} once for each variant, untimed.")
  String build = "";

  @Option(names = "--add-one-in", description = "Start from NONE and add each alone.")
  boolean adding;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "How often each variant is timed at first (default: ${DEFAULT-VALUE}).")
  int rounds = 5;

  @Option(
      names = "--cpus",
      paramLabel = "LIST",
      description = "Where to pin the runs, such as 0-3 (default: the last CPU).")
  String cpus = "";

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "For each build step and run (default: 10m).")
  Duration timeout = Duration.ofMinutes(10);

  @Option(names = "--json", description = "Print the table and findings as one JSON line.")
  boolean json;

  @Option(names = "--quiet", description = "Print no progress.")
  boolean quiet;

  PassesCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException, OracleException {
    Failure.require(rounds >= 1, "--rounds must be at least 1");
    Failure.require((passes == null) != switches.isEmpty(), "give either --passes or --switches");
    try (Progress progress = new Progress(console, false, quiet);
        Workbench bench = Workbench.open(SiteOptions.local(true), "payload.mlir")) {
      Shell shell = new Shell(bench);
      Builder builder = passes != null ? ofPasses(shell, passes) : ofSwitches(shell);
      List<String> pinning = shell.pinning(cpus);
      if (pinning.isEmpty()) {
        Failure.require(cpus.isEmpty(), "--cpus " + cpus + ": taskset cannot pin a process there");
        progress.warn("taskset does not work here, so runs are not pinned and will be noisier");
      }
      Study study =
          new Study(
              builder, shell, new Study.Settings(adding, rounds, pinning, timeout, progress::note));
      StudyReport report = new StudyReport(study, Effect.of(study));
      console.out().print(json ? report.json() + "\n" : report.text());
      return 0;
    }
  }

  private Builder ofSwitches(Shell shell) {
    Failure.require(
        payload == null && post.isEmpty() && lower == null && opt == null,
        "--payload, --post, --lower and --opt go with --passes; name your files in the commands");
    Failure.require(
        (build + harness).contains(SwitchBuilder.PLACE),
        "--build or --harness must say where the switches go, with " + SwitchBuilder.PLACE);
    return new SwitchBuilder(shell, switches, build, harness, timeout);
  }

  private Builder ofPasses(Shell shell, String list) throws IOException, InterruptedException {
    Pipeline ablated = Pipeline.parse("--passes", list).unwrapped();
    Pipeline always = Pipeline.parse("--post", post).unwrapped();
    Optional<Pipeline> lowering =
        Optional.ofNullable(lower).map(text -> Pipeline.parse("--lower", text));
    Failure.require(ablated.size() > 0, "--passes names no pass");
    Failure.require(build.isEmpty(), "--build goes with --switches");
    Failure.require(payload != null, "--passes needs --payload FILE");
    Path ir = requireNonNull(payload);
    Failure.require(Files.isRegularFile(ir), ir + ": no such file");
    Path tool =
        (opt != null ? shell.find(opt) : NativeHarness.newest(shell, "mlir-opt"))
            .orElseThrow(
                () ->
                    Failure.badInput(
                        requireNonNullElse(opt, "mlir-opt")
                            + " was not found; name the tool with --opt"));
    return new PassBuilder(
        shell, tool, ir.toAbsolutePath(), ablated, always, harness(shell, tool, lowering), timeout);
  }

  private PassBuilder.Harness harness(Shell shell, Path tool, Optional<Pipeline> lowering)
      throws IOException, InterruptedException {
    boolean isFile = !harness.contains("\0") && Files.isRegularFile(Path.of(harness));
    boolean isSource = harness.matches(".*\\.(c|cc|cpp|cxx)") && (isFile || !harness.contains(" "));
    Failure.require(isFile || !isSource, harness + ": no such file");
    Failure.require(isSource || lower == null, "--lower goes with a C harness");
    try {
      return isSource
          ? new NativeHarness(shell, tool, Path.of(harness).toAbsolutePath(), lowering, timeout)
          : PassBuilder.Harness.of(
              isFile ? TestCommand.script(harness, List.of(), Path.of("")).toString() : harness);
    } catch (OracleException e) {
      throw Failure.badInput(String.valueOf(e.getMessage()));
    }
  }
}

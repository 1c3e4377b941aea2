package dev.irreduce.reducer.internal.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.reducer.PassStudy;
import dev.irreduce.reducer.internal.option.UsageErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code reduce passes} command. */
@Command(
    name = "passes",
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

  @Option(
      names = "--run-dir",
      paramLabel = "DIR",
      description =
          "Holds the work until the study ends, so that the same command resumes it (default:"
              + " passes-HASH.reduce).")
  @Nullable Path runDir;

  @Option(names = "--json", description = "Print the table and findings as one JSON line.")
  boolean json;

  @Option(names = "--quiet", description = "Print no progress.")
  boolean quiet;

  PassesCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException, OracleException {
    UsageErrors.require(
        (passes == null) != switches.isEmpty(), "give either --passes or --switches");
    PassStudy study =
        subject()
            .withPost(post)
            .withAddOneIn(adding)
            .withRounds(rounds)
            .withCpus(cpus)
            .withTimeout(timeout);
    study = lower == null ? study : study.withLowering(lower);
    study = opt == null ? study : study.withOpt(opt);
    if (runDir != null || Files.isWritable(Path.of("."))) {
      study = study.withRunDir(requireNonNullElse(runDir, defaultRunDir()));
    }
    try (Progress progress = new Progress(console, quiet)) {
      console.print(study.run(progress), json);
      return 0;
    }
  }

  /** Different studies in one folder get different names, and so can be resumed side by side. */
  private Path defaultRunDir() {
    int hash =
        Objects.hash(
            String.valueOf(payload),
            harness,
            passes,
            post,
            lower,
            opt,
            switches,
            build,
            adding,
            rounds,
            cpus);
    return Path.of("passes-%08x.reduce".formatted(hash));
  }

  private PassStudy subject() {
    if (passes == null) {
      UsageErrors.require(
          payload == null, "--payload goes with --passes; name your files in the commands");
      return PassStudy.ofSwitches(switches, build, harness);
    }
    UsageErrors.require(build.isEmpty(), "--build goes with --switches");
    UsageErrors.require(payload != null, "--passes needs --payload FILE");
    return PassStudy.ofPasses(requireNonNull(payload), passes, harness);
  }
}

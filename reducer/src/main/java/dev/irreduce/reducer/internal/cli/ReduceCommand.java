package dev.irreduce.reducer.internal.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.Calibrated;
import dev.irreduce.oracles.OptTool;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.OracleSettings;
import dev.irreduce.oracles.Survey;
import dev.irreduce.oracles.TestCommand;
import dev.irreduce.oracles.Workbench;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Program;
import dev.irreduce.reducer.internal.evidence.Json;
import dev.irreduce.reducer.internal.evidence.RunFolder;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.evidence.SideFindings;
import dev.irreduce.reducer.internal.report.Findings;
import dev.irreduce.reducer.internal.report.Summary;
import dev.irreduce.reducer.internal.search.Attempt;
import dev.irreduce.reducer.internal.search.InputProbes;
import dev.irreduce.reducer.internal.search.Journal;
import dev.irreduce.reducer.internal.search.Proposal;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.SearchOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reduce",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    sortOptions = false,
    usageHelpWidth = 100,
    customSynopsis = {
      "reduce [FILE] --oracle SCRIPT [OPTION]...",
      "       reduce [FILE] [OPTION]... -- COMMAND... [{}]",
      "       reduce [FILE] --triton-compile TARGET | --triton-harness COMMAND [OPTION]...",
      "       reduce check [--json] FILE..."
    },
    description = "Shrink MLIR text of any dialect while a test still shows the same failure.",
    footer =
        "%nExit codes: 0 done, 1 failed, 2 bad usage or input, 3 failure not reproduced, 130"
            + " interrupted.")
final class ReduceCommand implements Callable<Integer> {
  private final Console console;
  private final List<String> arguments;
  private final @Nullable List<String> command;

  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description =
          "The input, which is never changed (default: piped text, or the only IR file here).")
  @Nullable Path file;

  @Mixin OracleOptions oracle = new OracleOptions();
  @Mixin TritonOptions triton = new TritonOptions();
  @Mixin EditOptions edits = new EditOptions();
  @Mixin InputOptions reading = new InputOptions();
  @Mixin FactsOptions facts = new FactsOptions();

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "The most calls to run at once. Calls now run one at a time whatever N is.")
  int jobs = 1;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Where the result goes (default: NAME.reduced.EXT).")
  @Nullable Path output;

  @Option(
      names = "--run-dir",
      paramLabel = "DIR",
      description = "Where the evidence goes (default: FILE.reduce).")
  @Nullable Path runDir;

  @Option(names = "--json", description = "Print the summary as one JSON line.")
  boolean json;

  @Option(names = "--quiet", description = "Print no progress.")
  boolean quiet;

  ReduceCommand(Console console, List<String> arguments, @Nullable List<String> command) {
    this.console = console;
    this.arguments = arguments;
    this.command = command;
  }

  @Override
  public Integer call() throws IOException, InterruptedException, OracleException {
    if (edits.list) {
      Search.edits()
          .forEach((name, description) -> console.out().printf("%-22s%s%n", name, description));
      return 0;
    }
    oracle.validate(command, triton.validate());
    Failure.require(jobs >= 1, "--jobs must be at least 1");
    Facts known = facts.load();
    Intake intake = reading.intake(edits.opt, edits.noOpt ? null : command, known, this::note);
    Input given =
        file == null && triton.harness != null ? null : Input.find(file, console, output, intake);
    OracleSettings settings =
        oracle.settings().launchesKernel(triton.harness != null).notes(this::note);
    Path scratch =
        Path.of(requireNonNullElse(System.getenv("TMPDIR"), System.getProperty("java.io.tmpdir")));
    try (Workbench bench =
            Workbench.open(
                scratch, given == null ? "kernel.ttgir" : given.fileName(), !oracle.noNamespace);
        Setup setup = setUp(given, known, bench, settings)) {
      return reduce(setup, Program.read(setup.input.source(), known), bench, settings);
    }
  }

  private Setup setUp(@Nullable Input given, Facts known, Workbench bench, OracleSettings settings)
      throws IOException, InterruptedException, OracleException {
    if (triton.harness != null) {
      return Setup.ofTritonHarness(given, triton, known, bench, settings);
    }
    Input input = requireNonNull(given);
    return triton.compileTarget != null
        ? Setup.ofTritonCompile(input, triton, known, bench)
        : Setup.ofCommand(input, oracle.command(command, input), triton.targets);
  }

  private int reduce(Setup setup, Program program, Workbench bench, OracleSettings settings)
      throws IOException, InterruptedException, OracleException {
    Input input = setup.input;
    edits.validate(program);
    Path result = output != null ? output : input.defaultOutput();
    Path folder = runDir != null ? runDir : input.defaultRunFolder();
    checkDestinations(input, setup.test, result, folder);
    program
        .problems(1)
        .forEach(
            problem ->
                console
                    .err()
                    .println(
                        problem
                            + "\n"
                            + "reduce: the input is malformed; going on, in case that is what the"
                            + " failure needs"));

    SearchOptions options = edits.options(setup.test, bench, triton.harness != null);
    Calibrated calibrated =
        oracle.calibrate(
            bench,
            setup.test,
            input,
            settings.probes(new InputProbes(program)).verifier(options.opt().orElse(null)));
    note("keeping to " + calibrated.rule().lines().findFirst().orElse(""));
    RunHeader header =
        new RunHeader(
            input.fileName(),
            arguments,
            setup.test.toString(),
            setup.test.program(),
            versions(setup.test, bench));
    RunFolder run = RunFolder.create(folder, header, program, calibrated.baseline(), result);
    SideFindings others = new SideFindings(run);
    Journal journal = new Journal();
    journal.listen(run);
    journal.listen(others);
    journal.listen(this::showProgress);
    Search.Result end =
        new Search(program, calibrated, calibrated.baseline(), journal, options).run();

    boolean surveyed = !setup.variants.isEmpty() && end.ending() != Search.Ending.INTERRUPTED;
    Optional<Survey> survey =
        surveyed
            ? Optional.of(
                Survey.of(bench, setup.variants, end.program().source().bytes(), settings))
            : Optional.empty();
    Summary summary =
        new Summary(
            program,
            calibrated.baseline(),
            bench.calls(),
            journal.attempts(),
            end,
            new Findings(calibrated.rule(), others.all(), survey));
    run.write("summary.md", summary.full());
    return finish(summary, result, folder);
  }

  /** A script's tools cannot be known; a command's can, if it is an opt tool. */
  private Map<String, String> versions(TestCommand test, Workbench bench)
      throws InterruptedException {
    Map<String, String> versions =
        new HashMap<>(Map.of("reduce", Version.number(), "java", Runtime.version().toString()));
    Optional<OptTool> tool =
        command == null || edits.noOpt ? Optional.empty() : OptTool.of(test, bench);
    if (tool.isPresent()) {
      versions.put(tool.orElseThrow().name(), tool.orElseThrow().version());
    }
    return versions;
  }

  private void note(String message) {
    if (!quiet) {
      console.err().println("reduce: " + message);
    }
  }

  private static void checkDestinations(Input input, TestCommand test, Path result, Path folder)
      throws IOException {
    for (Path precious : Stream.concat(input.file().stream(), Stream.of(test.program())).toList()) {
      if (Files.exists(result) && Files.isSameFile(result, precious)) {
        throw Failure.badInput(
            result + ": the output would overwrite " + precious + "; choose another with --output");
      }
    }
    if (Files.isDirectory(result)
        || !Files.isDirectory(requireNonNull(result.toAbsolutePath().getParent()))) {
      throw Failure.badInput(
          result
              + ": "
              + (Files.isDirectory(result) ? "is a folder" : "its folder does not exist")
              + "; choose another with --output");
    }
    if (!RunFolder.isFree(folder)) {
      throw Failure.badInput(
          folder
              + ": is not an empty folder, and a run is never overwritten; choose another with"
              + " --run-dir");
    }
  }

  private void showProgress(Attempt attempt, Proposal proposal) {
    if (attempt.kept() && !quiet) {
      console
          .err()
          .printf(
              Locale.ROOT,
              "call %d: %,d ops, %,d bytes (%s)%n",
              attempt.call(),
              attempt.ops(),
              attempt.bytes(),
              attempt.pass());
    }
  }

  private int finish(Summary summary, Path result, Path folder) {
    Search.Result end = summary.result();
    end.warnings().forEach(warning -> console.err().println("reduce: " + warning));
    if (end.program().tokens().count() == 0) {
      note("even an empty file counts as the failure, so the test is probably too lenient");
    }
    if (json) {
      console
          .out()
          .println(
              Json.object()
                  .put("event", "done")
                  .put("ending", end.ending().name().toLowerCase(Locale.ROOT))
                  .put("output", result.toString())
                  .put("run_dir", folder.toString())
                  .put("calls", summary.calls())
                  .put("tag", end.tag().label())
                  .put("signature", summary.baseline().signature())
                  .put("rate", end.rate().share())
                  .put("ops_before", summary.input().ops().size())
                  .put("ops", end.program().ops().size())
                  .put("bytes_before", summary.input().source().raw().length())
                  .put("bytes", end.program().source().raw().length()));
    } else {
      console.out().print(summary.brief(result, folder));
      console.out().flush();
    }
    return switch (end.ending()) {
      case FIXPOINT, BUDGET_SPENT -> 0;
      case INTERRUPTED -> Failure.INTERRUPTED;
      case ORACLE_FAILED ->
          throw new Failure(Failure.FAILED, "the oracle could not run: " + end.reason());
    };
  }
}

package dev.irreduce.reducer.internal.cli;

import dev.irreduce.oracles.Calibrated;
import dev.irreduce.oracles.OptTool;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.OracleSettings;
import dev.irreduce.oracles.Recording;
import dev.irreduce.oracles.Shell;
import dev.irreduce.oracles.Site;
import dev.irreduce.oracles.Survey;
import dev.irreduce.oracles.TestCommand;
import dev.irreduce.oracles.Workbench;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.Source;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.search.Hashes;
import dev.irreduce.reducer.internal.search.InputProbes;
import dev.irreduce.reducer.internal.search.PipelineTool;
import dev.irreduce.reducer.internal.search.SearchOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A request's input and test, set up to run. */
final class Session implements AutoCloseable {
  final Request request;
  final Workbench bench;
  final Setup setup;
  final Program program;
  final SearchOptions options;
  private final OracleSettings settings;

  private Session(
      Request request, Workbench bench, Setup setup, OracleSettings settings, Facts facts)
      throws InterruptedException {
    this.request = request;
    this.bench = bench;
    this.setup = setup;
    this.settings = settings;
    program = Program.read(setup.input.source(), facts);
    request.edits.validate(program);
    options =
        request.edits.options(
            setup.test,
            bench,
            request.triton.harness != null,
            request.directory,
            request.isPipeline()
                ? Optional.of(new PipelineTool(new Shell(bench), setup.test.words()))
                : Optional.empty());
  }

  /** Sets up for an input; without one, a Triton harness's own kernel is dumped to serve. */
  static Session open(
      Request request, @Nullable Input given, SiteOptions where, Consumer<String> notes)
      throws IOException, InterruptedException, OracleException {
    Site site =
        where.site(
            request.directory,
            Optional.ofNullable(request.runDir)
                .map(folder -> folder.toAbsolutePath().getParent())
                .filter(Files::isDirectory)
                .orElse(request.directory),
            !request.oracle.noNamespace);
    Failure.require(
        site.launcher().isEmpty() || request.oracle.memoryLimit == Long.MAX_VALUE,
        "--memory-limit cannot watch another node; give the limit to the launcher, as in 'srun"
            + " --mem=8G'");
    Facts facts = request.facts.load();
    OracleSettings settings =
        request.oracle.settings().launchesKernel(request.triton.harness != null).notes(notes);
    Workbench bench = Workbench.open(site, given == null ? "kernel.ttgir" : given.fileName());
    bench.shortfall().ifPresent(notes);
    Setup setup = null;
    Session session = null;
    try {
      if (!request.oracle.conditions.isEmpty()) {
        settings.output(FactTest.of(request, new Shell(bench)));
      }
      setup = Setup.of(request, given, facts, bench, settings);
      session = new Session(request, bench, setup, settings, facts);
      return session;
    } finally {
      if (session == null) {
        Optional.ofNullable(setup).ifPresent(Setup::close);
        bench.close();
      }
    }
  }

  /** Sets up as an earlier run was, with that run's copy of the input. */
  static Session reopen(Request request, Run run, SiteOptions where, Consumer<String> notes)
      throws IOException, InterruptedException, OracleException {
    RunHeader.Subject input = run.header().input();
    return open(
        request, new Input(Source.of(input.name(), run.input()), input.file()), where, notes);
  }

  /** Makes the oracle. What the recording holds is not run again. */
  Calibrated calibrate(Recording recording) throws OracleException, InterruptedException {
    bench.record(recording);
    try {
      return request.oracle.calibrate(
          bench,
          setup.test,
          setup.input,
          settings.probes(new InputProbes(program)).verifier(options.opt().orElse(null)),
          request.directory);
    } finally {
      bench.record(null);
    }
  }

  /** How a text fares on the other targets, if any were named. */
  Optional<Survey> survey(Program result) throws InterruptedException {
    return setup.variants.isEmpty()
        ? Optional.empty()
        : Optional.of(Survey.of(bench, setup.variants, result.source().bytes(), settings));
  }

  /** What a run of this session is started with. */
  RunHeader header(Path output) throws IOException, InterruptedException {
    Input input = setup.input;
    TestCommand test = setup.test;
    return new RunHeader(
        Instant.now(),
        new RunHeader.Subject(
            input.fileName(),
            Hashes.of(input.source().bytes()),
            input.file().map(Path::toAbsolutePath),
            input.file().isPresent() ? Changes.hashOf(input.file().orElseThrow()) : ""),
        new RunHeader.Test(
            test.toString(),
            test.standsAlone() ? test.wordsWithEnvironment() : List.of(),
            request
                .oracle
                .reference(input, request.directory)
                .map(good -> good.words().get(2))
                .orElse(""),
            test.program(),
            Changes.hashOf(test.program()),
            Changes.scriptsOf(request)),
        request.arguments.all(),
        request.directory.toAbsolutePath(),
        output.toAbsolutePath(),
        request.hash(),
        System.getProperty("os.name") + " " + System.getProperty("os.arch"),
        versions(),
        RunHeader.relevant(System.getenv()));
  }

  /** A script's tools cannot be known; a command's can, if it is an opt tool. */
  private Map<String, String> versions() throws InterruptedException {
    Map<String, String> versions =
        new HashMap<>(Map.of("reduce", Version.number(), "java", Runtime.version().toString()));
    Optional<OptTool> tool =
        request.command.isEmpty() || request.edits.noOpt
            ? Optional.empty()
            : OptTool.of(setup.test, bench);
    if (tool.isPresent()) {
      versions.put(tool.orElseThrow().name(), tool.orElseThrow().version());
    }
    return versions;
  }

  @Override
  public void close() {
    try (bench) {
      setup.close();
    }
  }
}

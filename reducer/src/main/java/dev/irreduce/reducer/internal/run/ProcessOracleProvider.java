package dev.irreduce.reducer.internal.run;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.CommandOracle;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.oracle.ReferenceOracle;
import dev.irreduce.oracles.internal.oracle.TargetSurvey;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.cut.InputProbes;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.opt.PipelineTool;
import dev.irreduce.reducer.internal.pipeline.OptCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rig of a test that is a process. */
final class ProcessOracleProvider implements OracleProvider {
  private final TestSettings test;
  private final Sandbox bench;
  private final Setup setup;
  private final OracleSettings settings;
  private final Optional<OptTool> ownOpt;
  private final Optional<OptTool> opt;
  private final Optional<PipelineTool> pipeline;

  private ProcessOracleProvider(
      Settings given, TestSettings test, Sandbox bench, Setup setup, OracleSettings settings)
      throws InterruptedException {
    this.test = test;
    this.bench = bench;
    this.setup = setup;
    this.settings = settings;
    ownOpt = OptTool.of(setup.test, bench);
    opt = given.namedOpt(bench).or(() -> ownOpt.filter(tool -> given.findsOpt));
    pipeline =
        test.kind == TestSettings.Kind.PIPELINE
            ? Optional.of(new PipelineTool(new ToolRunner(bench), setup.test.words()))
            : Optional.empty();
  }

  /** Without an input, a Triton harness's own kernel is dumped to serve. */
  static ProcessOracleProvider open(Job job, TestSettings test, @Nullable Input input)
      throws IOException, InterruptedException, OracleException {
    OracleSettings settings = test.forTheOracle().notes(job.notices::note);
    Sandbox bench =
        Sandbox.open(
            test.site(job.settings.jobs, job.settings.evidence),
            input == null ? "kernel.ttgir" : input.fileName());
    Setup setup = null;
    try {
      bench.shortfall().ifPresent(job.notices::note);
      if (!test.conditions.isEmpty()) {
        settings.output(FactTest.of(test, job.facts, new ToolRunner(bench)));
      }
      setup = Setup.of(test, input, job.facts, bench, settings);
      return new ProcessOracleProvider(job.settings, test, bench, setup, settings);
    } catch (IOException | InterruptedException | OracleException | RuntimeException e) {
      Optional.ofNullable(setup).ifPresent(Setup::close);
      bench.close();
      throw e;
    }
  }

  @Override
  public Input input() {
    return setup.input;
  }

  @Override
  public Optional<OptTool> opt() {
    return opt;
  }

  /** A script's tools cannot be known; a command's can, if it is an opt tool. */
  @Override
  public Map<String, String> versions() throws IOException, InterruptedException {
    Map<String, String> versions = new HashMap<>();
    Triton.version(bench).ifPresent(version -> versions.put("triton", version));
    if (test.command().isPresent() && ownOpt.isPresent() && opt.isPresent()) {
      versions.put(ownOpt.orElseThrow().name(), ownOpt.orElseThrow().version());
    }
    return versions;
  }

  @Override
  public Optional<PipelineTool> pipeline() {
    return pipeline;
  }

  @Override
  public Calibrated calibrate(Program input, @Nullable Recording recording)
      throws OracleException, InterruptedException {
    settings.probes(new InputProbes(input)).verifier(opt.orElse(null));
    byte[] text = input.source().bytes();
    bench.record(recording);
    try {
      return reference().isEmpty()
          ? CommandOracle.calibrate(bench, setup.test, text, settings)
          : ReferenceOracle.calibrate(
              bench, setup.test, reference().orElseThrow(), test.tolerance, text, settings);
    } finally {
      bench.record(null);
    }
  }

  private Optional<TestCommand> reference() {
    return Optional.ofNullable(test.reference)
        .map(line -> TestCommand.shell(line, setup.input.file(), test.directory));
  }

  @Override
  public Optional<TargetSurvey> survey(Program result) throws InterruptedException {
    return setup.variants.isEmpty()
        ? Optional.empty()
        : Optional.of(TargetSurvey.of(bench, setup.variants, result.source().bytes(), settings));
  }

  @Override
  public RunHeader.Test describe() throws IOException {
    TestCommand command = setup.test;
    return new RunHeader.Test(
        command.toString(),
        command.standsAlone() ? command.wordsWithEnvironment() : List.of(),
        reference().map(good -> good.words().get(2)).orElse(""),
        command.program(),
        // A shell only starts the test, and differs from one machine to the next.
        command.startsWithAShell() ? "" : ResumeChecks.hashOf(command.program()),
        ResumeChecks.scriptsOf(test));
  }

  @Override
  public int passCount() {
    try {
      return ownOpt.isEmpty() ? 0 : OptCommand.parse(setup.test.words(), "").pipeline().size();
    } catch (ParseException toolSpecific) {
      return 0;
    }
  }

  @Override
  public Optional<Path> program() {
    return Optional.of(setup.test.program());
  }

  @Override
  public int calls() {
    return bench.calls();
  }

  @Override
  public void close() {
    try (bench) {
      setup.close();
    }
  }
}

package dev.irreduce.reducer.internal.run;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.ControlOracle;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.oracle.OutputTest;
import dev.irreduce.oracles.internal.oracle.TargetSurvey;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Plugin;
import dev.irreduce.reducer.internal.cut.InputProbes;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.judge.Control;
import dev.irreduce.reducer.internal.opt.PipelineTool;
import dev.irreduce.reducer.internal.pipeline.OptCommand;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.TestOracles;
import dev.irreduce.reducer.internal.spec.TestSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Provides the oracle of a test that is a process, of whichever {@link ProcessKind}. */
final class ProcessOracleProvider implements OracleProvider {
  private final TestSpec test;
  private final ProcessKind kind;
  private final Notices notices;
  private final @Nullable Duration patience;
  private final List<Plugin> plugins;
  private final ProcessKind.Started started;
  private final Sandbox sandbox;
  private final @Nullable OutputTest conditions;

  /** The test's own program, if that is an opt tool. */
  private final Optional<OptTool> ownOpt;

  private final Optional<OptTool> opt;
  private final Optional<PipelineTool> pipeline;

  private ProcessOracleProvider(
      Job job,
      ProcessKind kind,
      ProcessKind.Context context,
      ProcessKind.Started started,
      @Nullable OutputTest conditions)
      throws InterruptedException {
    this.kind = kind;
    this.started = started;
    this.conditions = conditions;
    test = context.test();
    notices = job.notices;
    patience = job.patience;
    plugins = job.parts.plugins();
    sandbox = context.sandbox().naming(started.input().fileName());
    ownOpt = OptTool.of(started.command(), sandbox);
    opt =
        job.namedOpt(sandbox)
            .or(
                () ->
                    ownOpt
                        .or(
                            () ->
                                OptTool.beside(
                                    started.command(), started.input().source().raw(), sandbox))
                        .filter(tool -> job.spec.tuning().findsOpt()));
    pipeline =
        kind instanceof PipelineKind
            ? Optional.of(new PipelineTool(new ToolRunner(sandbox), started.command().words()))
            : Optional.empty();
  }

  /** Opens a sandbox and starts the test in it. */
  static ProcessOracleProvider open(
      Job job,
      TestSpec test,
      ProcessKind kind,
      Optional<Input> input,
      ProcessKind.Occasion occasion)
      throws IOException, InterruptedException, OracleException {
    Sandbox sandbox =
        Sandbox.open(
            test.site().options(job.jobsFor(test, input), job.spec.outputs().runDir()),
            input.map(Input::fileName).orElse("input.mlir"),
            job.parts.pool());
    Runnable stop = () -> {};
    try {
      sandbox.shortfall().ifPresent(job.notices::note);
      OutputTest conditions =
          test.conditions().all().isEmpty()
              ? null
              : FactTest.of(test.conditions(), job.facts, new ToolRunner(sandbox));
      ProcessKind.Context context =
          new ProcessKind.Context(test, input, job.facts, sandbox, job.notices::note, occasion);
      ProcessKind.Started started = kind.start(context);
      stop = started.stop();
      return new ProcessOracleProvider(job, kind, context, started, conditions);
    } catch (IOException | InterruptedException | OracleException | RuntimeException e) {
      stop.run();
      sandbox.close();
      throw e;
    }
  }

  @Override
  public Input input() {
    return started.input();
  }

  @Override
  public Optional<OptTool> opt() {
    return opt;
  }

  /** A script's tools cannot be known; a command's can, if it is an opt tool. */
  @Override
  public Map<String, String> versions() throws InterruptedException {
    Map<String, String> versions = new HashMap<>(started.versions());
    if (kind.commandLine().isPresent() && ownOpt.isPresent() && opt.isPresent()) {
      versions.put(ownOpt.orElseThrow().name(), ownOpt.orElseThrow().version());
    }
    return versions;
  }

  @Override
  public Optional<PipelineTool> pipeline() {
    return pipeline;
  }

  @Override
  public TestOracles calibrate(Program input, Recording recording)
      throws OracleException, InterruptedException {
    OracleSettings settings =
        new OracleSettings(
            test.criteria(),
            test.limits(),
            patience,
            conditions,
            opt.orElse(null),
            kind.launchesKernel(),
            new InputProbes(input),
            notices::note);
    try {
      return started
          .calibrator()
          .orElse(this::calibrateCommand)
          .calibrate(sandbox.recordedIn(recording), input, settings);
    } finally {
      recording.stop();
    }
  }

  private TestOracles calibrateCommand(Sandbox recorded, Program input, OracleSettings settings)
      throws OracleException, InterruptedException {
    TestOracles plain =
        CommandOracles.calibrate(
            recorded, started.command(), reference(), test.reference(), input, plugins, settings);
    Calibrated oracle = plain.oracle();
    List<Control> alternatives = new ArrayList<>();
    // If the test exits with 0 when it shows the failure, that status is no sign of a pass.
    if (oracle.baseline().exitStatus().orElse(1) != 0) {
      started
          .alternatives()
          .forEach(
              (condition, command) ->
                  alternatives.add(
                      Control.of(
                          condition,
                          ControlOracle.untried(
                              sandbox, command, settings, oracle.baseline().time()))));
    }
    return new TestOracles(oracle, List.of(), alternatives, plain.evaluator());
  }

  @Override
  public Optional<ProcessKind.Calibrator> calibrator() {
    return started.calibrator();
  }

  @Override
  public Sandbox sandbox() {
    return sandbox;
  }

  private Optional<TestCommand> reference() {
    return Optional.ofNullable(test.reference().command())
        .map(line -> TestCommand.shell(line, input().file(), test.site().directory()));
  }

  @Override
  public Optional<TargetSurvey> survey(Program result) throws InterruptedException {
    OracleSettings settings = OracleSettings.of(test.criteria(), test.limits(), notices::note);
    return started.variants().isEmpty()
        ? Optional.empty()
        : Optional.of(
            TargetSurvey.of(sandbox, started.variants(), result.source().bytes(), settings));
  }

  @Override
  public RunHeader.Test describe() throws IOException {
    Path program = started.command().program();
    return new RunHeader.Test(
        started.command().toString(),
        words(),
        reference().map(good -> good.words().get(2)).orElse(""),
        program,
        // A shell only starts the test, and differs from one machine to the next.
        TestCommand.isShell(program.toString()) ? "" : ResumeChecks.hashOf(program),
        ResumeChecks.scriptsIn(
            Stream.concat(
                    kind.scriptWords().stream(), Stream.ofNullable(test.reference().command()))
                .toList(),
            test.site().directory()),
        List.of());
  }

  @Override
  public List<String> words() {
    return started.command().standsAlone() ? started.command().wordsWithEnvironment() : List.of();
  }

  @Override
  public int passCount() {
    try {
      return ownOpt.isEmpty()
          ? 0
          : OptCommand.parse(started.command().words(), "").pipeline().size();
    } catch (ParseException toolSpecific) {
      return 0;
    }
  }

  @Override
  public Optional<Path> program() {
    return Optional.of(started.command().program());
  }

  @Override
  public int calls() {
    return sandbox.calls();
  }

  @Override
  public void close() {
    try (sandbox) {
      started.stop().run();
    }
  }
}

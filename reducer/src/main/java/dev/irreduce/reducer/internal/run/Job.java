package dev.irreduce.reducer.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.AblationResult;
import dev.irreduce.reducer.Reduction;
import dev.irreduce.reducer.Verification;
import dev.irreduce.reducer.internal.ablate.ManifestFile;
import dev.irreduce.reducer.internal.evidence.Audit;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunFolder;
import dev.irreduce.reducer.internal.input.Bytecode;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.input.Intake;
import dev.irreduce.reducer.internal.input.Loading;
import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.judge.Budget;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One use of a reducer: its settings, its listeners and its clock. */
public final class Job {
  private static final Duration LEAST_RETRY = Duration.ofSeconds(30);
  private static final int RETRY_FACTOR = 20;

  final Settings settings;
  final Notices notices;
  final FactTable facts;

  /**
   * Whether the user wants it stopped, in case an oracle or a listener has swallowed the interrupt.
   */
  final BooleanSupplier cancelled;

  private final long started = System.nanoTime();

  /** The plugins add their facts to those given. */
  public Job(Settings settings, Facts known, BooleanSupplier cancelled) {
    this.cancelled = cancelled;
    settings.validate();
    this.settings = settings;
    notices = new Notices(settings);
    facts =
        Views.table(
            settings.plugins.stream()
                .reduce(known, (more, plugin) -> plugin.facts(more), (first, last) -> last));
  }

  /** Reduces the IR in a file's bytes. */
  public Reduction reduceFile(Input file)
      throws IOException, InterruptedException, OracleException {
    LogSelection replay = new LogSelection(settings, notices::note);
    return reduce(replay, replay.named(file.through(intake().picking(replay::pick))));
  }

  /** Reduces a text as it is. Its name may be that of the file which it was loaded from. */
  public Reduction reduceText(Source text)
      throws IOException, InterruptedException, OracleException {
    if (settings.output != null) {
      DurableFiles.requireSpares(settings.output, List.of(Path.of(text.name())));
    }
    LogSelection replay = new LogSelection(settings, notices::note);
    return reduce(
        replay,
        new Input(
            settings.tests(TestSettings.Kind.PIPELINE) ? replay.pick(text) : text,
            Optional.empty()));
  }

  public Reduction reduceKernel() throws IOException, InterruptedException, OracleException {
    InputErrors.require(
        settings.tests(TestSettings.Kind.TRITON_HARNESS),
        "only a Triton harness brings its own input");
    return start(settings.test, null);
  }

  private Reduction reduce(LogSelection replay, Input input)
      throws IOException, InterruptedException, OracleException {
    TestSettings test = settings.test;
    return start(
        test != null && test.kind == TestSettings.Kind.PIPELINE
            ? test.with(copy -> copy.words = replay.command(test.words, input))
            : test,
        input);
  }

  private Reduction start(@Nullable TestSettings test, @Nullable Input input)
      throws IOException, InterruptedException, OracleException {
    try (Session session = new Session(this, test, input)) {
      Optional<Path> output =
          Optional.ofNullable(settings.output)
              .or(
                  () ->
                      settings.defaultFiles
                          ? Optional.of(session.rig.input().defaultOutput())
                          : Optional.empty());
      if (output.isPresent()) {
        Destinations.checkOutput(session, output.orElseThrow());
      }
      session
          .program
          .problems(1)
          .forEach(
              problem ->
                  notices.warn(
                      problem
                          + "\n"
                          + "The input is malformed; going on, in case that is what the failure"
                          + " needs"));
      if (settings.evidence == null && !settings.defaultFiles) {
        return Unrecorded.run(session, output);
      }
      Path result =
          output.orElseGet(
              () ->
                  requireNonNull(settings.evidence)
                      .resolve(session.rig.input().defaultOutput().getFileName()));
      try (RunFolder folder = Destinations.runFolder(session, result)) {
        return new Driver(session, folder, result).run();
      }
    }
  }

  public Reduction resume(Path folder) throws IOException, InterruptedException, OracleException {
    Run run = Run.read(folder);
    ResumeChecks.requireSameInput(run);
    Path output = requireNonNullElse(settings.output, run.output());
    try (Session session = Session.reopen(this, run)) {
      ResumeChecks.requireSameOracle(run, session.rig.describe());
      Destinations.checkOutput(session, output);
      try (RunFolder open = RunFolder.open(folder, output, settings.maxDisk)) {
        return new Driver(session, open, output).run();
      }
    }
  }

  public Verification verify(Path folder, boolean lastAlone)
      throws IOException, InterruptedException, OracleException {
    Audit chain = Audit.ofChain(folder);
    if (chain.faultyStep().isPresent()) {
      return chain;
    }
    Run run = Run.read(folder).upTo(chain.steps());
    try (Session session = Session.reopen(this, run)) {
      ResumeChecks.ofOracle(run, session.rig.describe()).ifPresent(notices::warn);
      Calibrated oracle =
          session.rig.calibrate(session.program, new Recording(run.calibration(), take -> {}));
      return Audit.rerun(run, oracle, lastAlone, notices::note);
    }
  }

  public AblationResult ablate(ManifestFile manifest, String wanted)
      throws IOException, InterruptedException, OracleException {
    return AblationRun.run(this, manifest, wanted);
  }

  /** Bytecode is printed by the opt tool, or else by a test that is one. */
  Intake intake() {
    Loading loading = settings.loading;
    List<String> command =
        settings.test == null || !settings.findsOpt ? null : settings.test.command().orElse(null);
    return new Intake(
        loading.asIs(),
        new Bytecode(settings.opt != null ? settings.opt : loading.opt(), command),
        facts,
        loading.notes().andThen(notices::note),
        UnaryOperator.identity());
  }

  /** What remains of the time limit. */
  Optional<Duration> timeLeft() {
    return Optional.ofNullable(settings.maxTime)
        .map(limit -> limit.minusNanos(System.nanoTime() - started));
  }

  /**
   * A process may come back to life; an oracle in this one is not waited for unless the user says
   * so.
   */
  Budget pace(Calibrated oracle) {
    Duration patience =
        settings.test == null
            ? Duration.ZERO
            : Collections.max(
                List.of(LEAST_RETRY, oracle.baseline().time().multipliedBy(RETRY_FACTOR)));
    return new Budget(
        settings.jobs,
        settings.maxCalls,
        timeLeft(),
        requireNonNullElse(settings.retryFor, patience),
        notices::note);
  }
}

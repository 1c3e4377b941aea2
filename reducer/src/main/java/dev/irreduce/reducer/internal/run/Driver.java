package dev.irreduce.reducer.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.TargetSurvey;
import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.Reduction;
import dev.irreduce.reducer.internal.evidence.Audit;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunFolder;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.evidence.SourceLine;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.io.Release;
import dev.irreduce.reducer.internal.judge.Budget;
import dev.irreduce.reducer.internal.judge.Control;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.learn.Learner;
import dev.irreduce.reducer.internal.opt.PipelineCut;
import dev.irreduce.reducer.internal.report.Reports;
import dev.irreduce.reducer.internal.report.Summary;
import dev.irreduce.reducer.internal.search.CauseChecks;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.SearchOptions;
import dev.irreduce.reducer.internal.search.Start;
import dev.irreduce.reducer.internal.spec.JavaKind;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.RunSpec;
import dev.irreduce.reducer.internal.spec.TestOracles;
import dev.irreduce.reducer.internal.spec.TestSpec;
import dev.irreduce.reducer.internal.stage.Requirements;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes one input through calibration, the search and the report. With a run folder, it starts from
 * wherever that folder stands and records every call there.
 */
public final class Driver implements AutoCloseable {
  /** Without a calibration there is no result at all, so it may go past the time limit a little. */
  private static final Duration CALIBRATION_GRACE = Duration.ofMinutes(1);

  private static final Duration LEAST_RETRY = Duration.ofSeconds(30);
  private static final int RETRY_FACTOR = 20;

  final Job job;

  /** The job's spec, with any passes that a pipeline took from its input. */
  final RunSpec spec;

  final OracleProvider provider;
  public final Program program;
  private final Source guesses;
  private final Optional<Input> input;
  private final GivenControls given;
  private final Notices notices;
  private RunHeader.@Nullable Test described;

  /** Sets the test up. The input is empty if the test supplies it. */
  public Driver(Job job, TestSpec test, Optional<Input> input, ProcessKind.Occasion occasion)
      throws IOException, InterruptedException, OracleException {
    this.job = job;
    this.input = input;
    spec = job.spec.with(test);
    notices = job.notices;
    provider =
        test.kind() instanceof ProcessKind kind
            ? ProcessOracleProvider.open(job, test, kind, input, occasion)
            : new JavaOracleProvider(job, (JavaKind) test.kind(), input.orElseThrow());
    try {
      Program read = Program.read(provider.input().source(), job.facts);
      guesses = Learner.guessesAbout(read);
      program = read.guessing(guesses);
      given = new GivenControls(job, provider);
      requireKeptOps(program, spec.edits().keep());
    } catch (RuntimeException e) {
      provider.close();
      throw e;
    }
  }

  private static void requireKeptOps(Program input, List<Pattern> keep) {
    for (Pattern pattern : keep) {
      InputErrors.require(
          input.ops().stream().anyMatch(op -> Requirements.matches(pattern, op)),
          "--keep '" + pattern + "' matches no op in " + input.source().name());
    }
  }

  private SearchOptions searchOptions(TestOracles oracles, Recording ofOpt) {
    RunSpec.EditChoice edits = spec.edits();
    return new SearchOptions(
        name ->
            (edits.only().isEmpty() || edits.only().contains(name))
                && !edits.skipped().contains(name),
        edits.keep(),
        // A harness passes the original arguments, but an oracle of its own can pass others.
        edits.keepSignature()
            || (spec.test().kind().launchesKernel() && provider.calibrator().isEmpty()),
        provider.opt().map(tool -> tool.recordedIn(ofOpt)),
        provider.pipeline(),
        job.spec.tuning().minRate(),
        job.parts.passes(),
        CauseChecks.of(oracles.controls(), oracles.alternatives(), spec.controls().seeksTwin()),
        oracles.evaluator());
  }

  /** The test and its controls as {@code run.json} describes them. Their files are hashed once. */
  RunHeader.Test describe() throws IOException {
    if (described == null) {
      described = provider.describe().with(given.describe(), given.scripts());
    }
    return described;
  }

  /** The files that a call reads. A plugin's jar is not one, as its classes are loaded once. */
  private WatchedFiles watchedFiles() throws IOException {
    RunHeader.Test test = describe();
    Map<String, String> hashes =
        new HashMap<>(spec.test().kind() instanceof JavaKind ? given.scripts() : test.scripts());
    if (!test.hash().isEmpty()) {
      hashes.put(test.program().toString(), test.hash());
    }
    return new WatchedFiles(hashes);
  }

  /** Runs the test and the controls on the input, unless the recordings hold those calls. */
  TestOracles oracles(Recording ofTest, Recording ofControls)
      throws IOException, InterruptedException, OracleException {
    WatchedFiles files = watchedFiles();
    TestOracles own = provider.calibrate(program, ofTest);
    input.ifPresent(file -> file.requireIrUnless(own.oracle().failure()));
    List<Control> controls = new ArrayList<>(own.controls());
    controls.addAll(given.calibrate(program, ofControls));
    return files.watching(
        new TestOracles(own.oracle(), controls, own.alternatives(), own.evaluator()));
  }

  /** The oracles of an earlier run, from the calls that it recorded. */
  public TestOracles oraclesOf(Run run) throws IOException, InterruptedException, OracleException {
    return oracles(
        run.header().recording(run.calibration(), take -> {}),
        run.header().recording(run.controlRuns(), take -> {}));
  }

  /** The opt tool that helps the run, if one does. */
  public Optional<OptTool> opt() {
    return provider.opt();
  }

  /**
   * Runs in a run folder. If a file cannot be written, the error says how to resume.
   *
   * @param checksOracle whether to make sure first that the oracle accepts the folder's best step
   */
  Reduction runIn(RunFolder folder, Path output, boolean checksOracle)
      throws IOException, InterruptedException, OracleException {
    Run before = folder.read();
    announce(before);
    try {
      return run(
          new OutputFiles(Optional.of(output), Optional.of(before.folder()), Optional.empty()),
          folder,
          checksOracle);
    } catch (InterruptedIOException outOfTime) {
      throw outOfTime;
    } catch (IOException | UncheckedIOException e) {
      IOException cause =
          e instanceof IOException io ? io : requireNonNull(((UncheckedIOException) e).getCause());
      throw new IOException(
          InputErrors.describe(cause)
              + "\nNothing is lost. Once that is mended, "
              + howToResume(before),
          cause);
    }
  }

  /** Calibrates, searches and reports. Without a folder, only the output file is written. */
  Reduction run(OutputFiles files, @Nullable RunFolder folder, boolean checksOracle)
      throws IOException, InterruptedException, OracleException {
    TestOracles oracles =
        folder == null
            ? calibrate(Recording.none(), Recording.none(), "raise it")
            : begin(folder, checksOracle);
    Calibrated oracle = oracles.oracle();
    String signature = oracle.baseline().signature();
    int earlierCalls = 0;
    if (folder == null) {
      files.write(program);
      notices.started(files, signature, program.ops().size(), program.source().raw().length(), 0);
    } else {
      Run run = folder.read();
      signature = run.steps().get(0).outcome().signature();
      earlierCalls = run.history().lastCall();
      notices.started(files, signature, run.best().ops(), run.best().bytes(), earlierCalls);
    }
    oracle.warning().ifPresent(notices::warn);
    Searched searched = search(oracles, files, folder);
    Search.Result end = searched.end();
    Conclusion conclusion = conclude(searched, oracle, earlierCalls);
    String summary =
        folder == null
            ? Summary.brief(program, end.program(), conclusion)
            : report(folder, files.output().orElseThrow(), conclusion, end);
    if (folder != null && provider.calibrator().isPresent() && end.ending() != Ending.INTERRUPTED) {
      summary +=
          provider.calibrator().orElseThrow().conclude(end.program(), files.folder().orElseThrow());
    }
    return new Finished(this, oracle, end, conclusion, signature, files, summary);
  }

  private void announce(Run run) throws IOException {
    run.history().damage().ifPresent(damage -> notices.note(run.folder() + ": " + damage));
    if (run.conclusion().filter(end -> end.ending() == Ending.FIXPOINT).isPresent()) {
      notices.note(
          run.folder()
              + " has finished, so this is its result again. 'reduce verify' runs the test on it;"
              + " another --run-dir starts afresh");
    } else if (!run.steps().isEmpty()) {
      notices.note("resuming " + run.folder() + " after call " + run.history().lastCall());
      List<String> changed = ResumeChecks.ofEnvironment(run.header());
      if (!changed.isEmpty()) {
        notices.note("changed since the run began: " + String.join(", ", changed));
      }
    }
  }

  /** Starts a run folder that is never an earlier run's. By default it is {@code NAME.reduce}. */
  public RunFolder newFolder(String name, Path output) throws IOException, InterruptedException {
    Destinations.checkOutput(provider, output);
    return RunFolder.create(
        Destinations.newFolder(spec.outputs().runDir(), name),
        Destinations.header(this, output),
        program.source().bytes(),
        spec.capacity().maxDisk());
  }

  /** How many times the test or a tool has been run. */
  public int calls() {
    return provider.calls();
  }

  /** Calibrates the oracle, and makes the input the folder's first step if it has none. */
  public TestOracles begin(RunFolder folder, boolean checksOracle)
      throws IOException, InterruptedException, OracleException {
    Run run = folder.read();
    try {
      TestOracles oracles = calibrate(folder.calibration(), folder.controlRuns(), howToResume(run));
      Calibrated oracle = oracles.oracle();
      if (checksOracle && !run.steps().isEmpty()) {
        Audit best = Audit.rerun(run, oracle, true, note -> {});
        if (best.faultyStep().isPresent()) {
          throw new OracleException(
              run.folder()
                  + ": "
                  + best.message()
                  + ", so this is not the oracle that the run began with");
        }
      }
      if (run.steps().isEmpty() && provider.calibrator().isPresent()) {
        provider.calibrator().orElseThrow().saveIn(run.folder());
      }
      folder.begin(program, oracle.baseline());
      return oracles;
    } catch (OracleException | InputException e) {
      folder.discardIfUnbegun();
      throw e;
    }
  }

  /** Makes the oracle. If the time limit comes first, the error ends with the advice. */
  private TestOracles calibrate(Recording ofTest, Recording ofControls, String advice)
      throws IOException, InterruptedException, OracleException {
    try (Interrupter deadline = new Interrupter()) {
      job.timeLeft().map(CALIBRATION_GRACE::plus).ifPresent(deadline::fireAfter);
      try {
        TestOracles oracles = oracles(ofTest, ofControls);
        notices.note("the failure reproduces; reducing");
        return oracles;
      } catch (InterruptedException e) {
        if (deadline.hasFired()) {
          throw new InterruptedIOException(
              "the time limit was reached before the failure had been confirmed; " + advice);
        }
        throw e;
      }
    }
  }

  private record Searched(Search.Result end, List<SourceLine> sources) {}

  /** A search first retraces the folder's journal. If it takes another course, it starts again. */
  private Searched search(TestOracles oracles, OutputFiles files, @Nullable RunFolder folder)
      throws IOException {
    Calibrated oracle = oracles.oracle();
    // Another release may guess otherwise, and would then not retrace the run's steps.
    Source learnt = folder == null ? guesses : folder.learnt(guesses);
    Program input =
        learnt.raw().equals(guesses.raw())
            ? program
            : Program.read(program.source(), job.facts).guessing(learnt);
    while (true) {
      SearchOptions options =
          searchOptions(oracles, folder == null ? Recording.none() : folder.optRuns());
      Run run = folder == null ? null : folder.read();
      Journal journal = run == null ? new Journal() : run.history().journal();
      journal.listen(requireNonNullElse(folder, files));
      journal.listen(notices);
      Start start =
          run == null ? Start.at(input, oracle.baseline()) : run.start(input, oracle.baseline());
      Search.Result end = new Search(start, oracle, journal, options, budget(oracle)).run();
      if (folder == null || !journal.hasDiverged()) {
        // The origins of ops are guesses once the compiler's passes have rewritten the program.
        return new Searched(
            end,
            journal.attempts().stream().anyMatch(PipelineCut::rewroteTheProgram)
                ? List.of()
                : SourceLine.of(start.candidate().program(), end.program()));
      }
      notices.note(
          "the search no longer takes the recorded course, so it sets out anew from the best step");
      folder.startSegment(Release.version());
    }
  }

  /** By default a broken process is waited for, as it may recover, and an oracle in Java is not. */
  private Budget budget(Calibrated oracle) {
    Duration patience =
        spec.test().kind() instanceof JavaKind
            ? Duration.ZERO
            : Collections.max(
                List.of(LEAST_RETRY, oracle.baseline().time().multipliedBy(RETRY_FACTOR)));
    return new Budget(
        job.jobsFor(spec.test(), input),
        spec.limits().maxCalls(),
        job.timeLeft(),
        requireNonNullElse(spec.capacity().retryFor(), patience),
        notices::note);
  }

  /** Tries the result on the other targets, and passes the search's warnings on to the user. */
  private Conclusion conclude(Searched searched, Calibrated oracle, int earlierCalls) {
    Search.Result end = searched.end();
    Optional<TargetSurvey> survey = Optional.empty();
    try {
      survey = end.ending() == Ending.INTERRUPTED ? survey : provider.survey(end.program());
    } catch (InterruptedException e) {
      notices.warn("interrupted before the result had been tried on the other targets");
      Thread.currentThread().interrupt();
    }
    end.warnings().forEach(notices::warn);
    if (end.program().tokens().count() == 0) {
      notices.note("even an empty file counts as the failure, so the test is probably too lenient");
    }
    return Conclusion.of(end, oracle, provider.calls() + earlierCalls, survey, searched.sources());
  }

  /** Writes the ending and the reports into the folder, and returns the summary. */
  private String report(RunFolder folder, Path output, Conclusion conclusion, Search.Result end)
      throws IOException {
    folder.conclude(conclusion, end);
    Run run = folder.read();
    Optional<Path> report = Optional.empty();
    try {
      report = Optional.of(Reports.of(run, program, end.program()).write().get(0));
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      notices.warn(
          "the result is safe, but its report was not written: "
              + (e instanceof IOException io ? InputErrors.describe(io) : e.toString())
              + "; try again with: reduce report "
              + ShellWords.quote(run.folder().toString()));
    }
    if (end.ending() == Ending.ORACLE_FAILED) {
      notices.warn(
          "the oracle stopped working: "
              + end.reason()
              + "\nOnce it works again, "
              + howToResume(run));
    } else if (end.ending() != Ending.FIXPOINT) {
      notices.note(howToResume(run));
    }
    return Summary.brief(run, conclusion, output, report);
  }

  /** The end of a sentence that tells the user how to go on with a run. */
  public static String howToResume(Run run) {
    return run.header().canBeReopened()
        ? "go on with: reduce resume " + ShellWords.quote(run.folder().toString())
        : "go on by resuming " + run.folder();
  }

  @Override
  public void close() {
    provider.close();
  }
}

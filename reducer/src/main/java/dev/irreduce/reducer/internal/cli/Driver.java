package dev.irreduce.reducer.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Calibrated;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Survey;
import dev.irreduce.oracles.TestCommand;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.Source;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunFolder;
import dev.irreduce.reducer.internal.evidence.Step;
import dev.irreduce.reducer.internal.report.Reports;
import dev.irreduce.reducer.internal.report.Summary;
import dev.irreduce.reducer.internal.search.Journal;
import dev.irreduce.reducer.internal.search.Pace;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.Start;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Takes a run from wherever its folder stands to its end. */
final class Driver {
  /** Without a calibration there is no result at all, so it may go past the time limit a little. */
  private static final Duration CALIBRATION_GRACE = Duration.ofMinutes(1);

  private final Session session;
  private final RunFolder folder;
  private final Path output;
  private final RunOptions options;
  private final Console console;
  private final Progress progress;

  Driver(
      Session session,
      RunFolder folder,
      Path output,
      RunOptions options,
      Console console,
      Progress progress) {
    this.session = session;
    this.folder = folder;
    this.output = output;
    this.options = options;
    this.console = console;
    this.progress = progress;
  }

  /** Returns the exit code. */
  int run() throws IOException, InterruptedException, OracleException {
    Run before = folder.read();
    try {
      announce(before);
      Calibrated oracle = calibrate();
      folder.begin(session.program, oracle.baseline());
      return search(oracle, before.history().attempts().size());
    } catch (IOException | UncheckedIOException e) {
      IOException cause =
          e instanceof UncheckedIOException wrapper ? wrapper.getCause() : (IOException) e;
      throw new Failure(
          Failure.FAILED,
          Failure.describe(requireNonNull(cause))
              + "\nNothing is lost. Once that is mended, "
              + howToResume(before));
    }
  }

  /** Goes on with a run that has begun, and made some calls before this session. */
  int search(Calibrated oracle, int earlierCalls) throws IOException, InterruptedException {
    progress.start(folder.read(), output);
    Search.Result end = searchSegments(oracle);
    Optional<Survey> survey =
        end.ending() == Search.Ending.INTERRUPTED
            ? Optional.empty()
            : session.survey(end.program());
    Conclusion conclusion =
        Conclusion.of(end, oracle.rule(), session.bench.calls() + earlierCalls, survey);
    folder.conclude(conclusion, end);
    progress.close();
    return finish(folder.read(), conclusion, end);
  }

  private void announce(Run run) throws IOException {
    if (run.conclusion().filter(end -> end.ending() == Search.Ending.FIXPOINT).isPresent()) {
      progress.note(
          run.folder()
              + " has finished, so this is its result again. 'reduce verify' runs the test on it;"
              + " another --run-dir starts afresh");
    } else if (!run.steps().isEmpty()) {
      progress.note("resuming " + run.folder() + " after call " + run.history().attempts().size());
      List<String> changed = Changes.ofEnvironment(run.header());
      if (!changed.isEmpty()) {
        progress.note("changed since the run began: " + String.join(", ", changed));
      }
    }
  }

  Calibrated calibrate() throws IOException, InterruptedException, OracleException {
    try (Deadline deadline = new Deadline(options.timeLeft().map(CALIBRATION_GRACE::plus))) {
      try {
        Calibrated oracle = session.calibrate(folder.calibration());
        progress.note("keeping to " + oracle.rule().lines().findFirst().orElse(""));
        return oracle;
      } catch (InterruptedException e) {
        if (deadline.hasPassed()) {
          throw new Failure(
              Failure.FAILED,
              "the time limit was reached before the failure had been confirmed; "
                  + howToResume(folder.read()));
        }
        throw e;
      }
    } catch (OracleException e) {
      folder.discardIfUnbegun();
      throw e;
    }
  }

  private Search.Result searchSegments(Calibrated oracle) throws IOException {
    while (true) {
      Run run = folder.read();
      Journal journal = run.history().journal();
      journal.listen(folder);
      journal.listen(progress);
      Pace pace = options.pace(oracle.baseline().time(), progress::note);
      try {
        return new Search(start(run, oracle), oracle, journal, session.options, pace).run();
      } catch (Journal.Diverged otherSearch) {
        progress.note(
            "the search no longer takes the recorded course, so it sets out anew from the best"
                + " step");
        folder.startSegment(Version.number());
      }
    }
  }

  private Start start(Run run, Calibrated oracle) throws IOException {
    Program input = session.program;
    Step step = run.steps().get(run.history().segmentStep());
    return step.number() == 0
        ? Start.at(input, oracle.baseline())
        : new Start(
            input,
            Program.read(Source.of(input.source().name(), run.text(step)), input.facts()),
            run.claim(step),
            step.outcome());
  }

  private int finish(Run run, Conclusion conclusion, Search.Result end) throws IOException {
    Optional<Path> report = Optional.empty();
    try {
      report = Optional.of(Reports.of(run, session.program, end.program()).write().get(0));
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      progress.warn(
          "the result is safe, but its report was not written: "
              + (e instanceof IOException io ? Failure.describe(io) : e.toString())
              + "; try again with: reduce report "
              + TestCommand.quote(run.folder().toString()));
    }
    end.warnings().forEach(progress::warn);
    if (end.program().tokens().count() == 0) {
      progress.note(
          "even an empty file counts as the failure, so the test is probably too lenient");
    }
    if (end.ending() == Search.Ending.BUDGET_SPENT || end.ending() == Search.Ending.INTERRUPTED) {
      progress.note(howToResume(run));
    }
    Blame blame = new Blame(session, run, output);
    if (options.json) {
      console.out().println(blame.addTo(Events.done(run, conclusion, output)));
    } else {
      console.out().print(Summary.brief(run, conclusion, output, report) + blame.lines());
      console.out().flush();
    }
    if (end.ending() == Search.Ending.ORACLE_FAILED) {
      throw new Failure(
          Failure.FAILED,
          "the oracle stopped working: "
              + end.reason()
              + "\nOnce it works again, "
              + howToResume(run));
    }

    return end.ending() == Search.Ending.INTERRUPTED ? Failure.INTERRUPTED : 0;
  }

  static String howToResume(Run run) {
    return "go on with: reduce resume " + TestCommand.quote(run.folder().toString());
  }
}

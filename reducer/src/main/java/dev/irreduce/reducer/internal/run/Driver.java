package dev.irreduce.reducer.internal.run;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.Reduction;
import dev.irreduce.reducer.internal.evidence.Audit;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunFolder;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.io.Release;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.report.Reports;
import dev.irreduce.reducer.internal.report.Summary;
import dev.irreduce.reducer.internal.search.Search;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Takes a run from wherever its folder stands to its end. */
final class Driver {
  private final Session session;
  private final RunFolder folder;
  private final Path output;
  private final Notices notices;

  Driver(Session session, RunFolder folder, Path output) {
    this.session = session;
    this.folder = folder;
    this.output = output;
    notices = session.job.notices;
  }

  Reduction run() throws IOException, InterruptedException, OracleException {
    Run before = folder.read();
    announce(before);
    try {
      Calibrated oracle = begin(before);
      Search.Result end = search(oracle);
      Conclusion conclusion = session.conclude(end, oracle, before.history().attempts().size());
      folder.conclude(conclusion, end);
      return finish(folder.read(), conclusion, end);
    } catch (InterruptedIOException outOfTime) {
      throw outOfTime;
    } catch (IOException e) {
      throw resumable(e, before);
    } catch (UncheckedIOException e) {
      throw resumable(requireNonNull(e.getCause()), before);
    }
  }

  private static IOException resumable(IOException cause, Run run) {
    return new IOException(
        InputErrors.describe(cause) + "\nNothing is lost. Once that is mended, " + howToResume(run),
        cause);
  }

  private void announce(Run run) throws IOException {
    if (run.conclusion().filter(end -> end.ending() == Ending.FIXPOINT).isPresent()) {
      notices.note(
          run.folder()
              + " has finished, so this is its result again. 'reduce verify' runs the test on it;"
              + " another --run-dir starts afresh");
    } else if (!run.steps().isEmpty()) {
      notices.note("resuming " + run.folder() + " after call " + run.history().attempts().size());
      List<String> changed = ResumeChecks.ofEnvironment(run.header());
      if (!changed.isEmpty()) {
        notices.note("changed since the run began: " + String.join(", ", changed));
      }
    }
  }

  /** Calibrates the oracle, and makes the input the first step if it is not yet. */
  Calibrated begin(Run run) throws IOException, InterruptedException, OracleException {
    try {
      Calibrated oracle = session.calibrate(folder.calibration(), howToResume(run));
      if (session.job.settings.arguments.isEmpty() && !run.steps().isEmpty()) {
        // Nothing else tells whether a program has given the oracle that the run began with.
        Audit best = Audit.rerun(run, oracle, true, note -> {});
        if (best.faultyStep().isPresent()) {
          throw new OracleException(
              run.folder()
                  + ": "
                  + best.message()
                  + ", so this is not the oracle that the run began with");
        }
      }
      folder.begin(session.program, oracle.baseline());
      return oracle;
    } catch (OracleException e) {
      folder.discardIfUnbegun();
      throw e;
    }
  }

  private Search.Result search(Calibrated oracle) throws IOException {
    Run run = folder.read();
    notices.started(
        OutputFiles.of(output, run.folder()),
        signature(run),
        run.best().ops(),
        run.best().bytes(),
        run.history().attempts().size());
    while (true) {
      Journal journal = run.history().journal();
      journal.listen(folder);
      journal.listen(notices);
      Search.Result end =
          new Search(
                  run.start(session.program, oracle.baseline()),
                  oracle,
                  journal,
                  session.options,
                  session.job.pace(oracle))
              .run();
      if (!journal.hasDiverged()) {
        return end;
      }
      notices.note(
          "the search no longer takes the recorded course, so it sets out anew from the best step");
      folder.startSegment(Release.version());
      run = folder.read();
    }
  }

  private Reduction finish(Run run, Conclusion conclusion, Search.Result end) throws IOException {
    Optional<Path> report = Optional.empty();
    try {
      report = Optional.of(Reports.of(run, session.program, end.program()).write().get(0));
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
    return new Finished(
        session,
        end,
        conclusion,
        signature(run),
        OutputFiles.of(output, run.folder()),
        Summary.brief(run, conclusion, output, report));
  }

  private static String signature(Run run) {
    return run.steps().get(0).outcome().signature();
  }

  static String howToResume(Run run) {
    return run.header().arguments().isEmpty()
        ? "go on by resuming " + run.folder()
        : "go on with: reduce resume " + ShellWords.quote(run.folder().toString());
  }
}

package dev.irreduce.reducer.internal.explain;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.Explanation;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Conditions;
import dev.irreduce.reducer.internal.evidence.History;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunFolder;
import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.judge.Attempt;
import dev.irreduce.reducer.internal.judge.BatchJudge;
import dev.irreduce.reducer.internal.judge.Budget;
import dev.irreduce.reducer.internal.judge.Candidate;
import dev.irreduce.reducer.internal.judge.Journal;
import dev.irreduce.reducer.internal.report.Reports;
import dev.irreduce.reducer.internal.run.Driver;
import dev.irreduce.reducer.internal.run.Job;
import dev.irreduce.reducer.internal.spec.TestOracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;

/** Explains a run's result, and adds what it finds to the run's folder and reports. */
public final class ExplainRun {
  /** A few calls check the result and the variants, so a lower limit would leave none to run. */
  public static final int LEAST_CALLS = 5;

  /** Hundreds of copies of the result are made, and a few dozen calls say little of a large one. */
  private static final int LARGEST_RESULT = 128 << 10;

  private static final int MOST_OPS = 500;

  private final Job job;
  private final RunFolder folder;
  private final int maxCalls;

  private ExplainRun(Job job, RunFolder folder, int maxCalls) {
    this.job = job;
    this.folder = folder;
    this.maxCalls = maxCalls;
  }

  /** Gives the folder's explanation again if there is one that was allowed as many calls. */
  public static Explanation run(Job job, Path path, int maxCalls)
      throws IOException, InterruptedException, OracleException {
    InputErrors.require(!Run.read(path).steps().isEmpty(), path + ": the run has no steps yet");
    try (RunFolder folder = RunFolder.open(path, null, job.spec.capacity().maxDisk())) {
      Run run = folder.read();
      Optional<String> opt = Optional.ofNullable(job.spec.tuning().opt());
      Conditions found =
          Conditions.of(run)
              .filter(old -> old.maxCalls() >= maxCalls && (opt.isEmpty() || opt.equals(old.opt())))
              .filter(old -> old.with(Verdict.INCONCLUSIVE).isEmpty())
              .orElse(null);
      int calls = 0;
      if (found == null || !found.isIntactIn(path)) {
        try (Driver driver = job.reopenUnchanged(run)) {
          TestOracles oracles = driver.oraclesOf(run);
          // The driver also counts the calls that it played back from the folder.
          int playedBack =
              Math.min(driver.calls(), run.calibration().size() + run.controlRuns().size());
          IntSupplier processes = () -> driver.calls() - playedBack;
          found = new ExplainRun(job, folder, maxCalls).explain(driver, oracles, processes);
          calls = processes.getAsInt();
        }
        found.writeIn(path);
      }
      Reports.of(path).write();
      return new Explained(path, found, calls);
    }
  }

  private Conditions explain(Driver driver, TestOracles oracles, IntSupplier processes)
      throws IOException, InterruptedException, OracleException {
    Run run = folder.read();
    int step = run.best().number();
    Optional<String> opt = Optional.ofNullable(job.spec.tuning().opt());
    Candidate best = run.startAt(run.best(), driver.program).candidate();
    Optional<String> obstacle = obstacle(best.program());
    if (obstacle.isPresent()) {
      return new Conditions(step, maxCalls, opt, 0, 0, List.of(obstacle.orElseThrow()), List.of());
    }
    job.notices.note("varying the result, in up to " + Text.count(maxCalls, "call"));
    History history = run.history();
    Journal journal =
        new Journal(List.of(), Map.of(), history.attempts().size() + history.variants().size());
    journal.listen(folder);
    boolean keepSignatures =
        job.spec.edits().keepSignature() || job.spec.test().kind().launchesKernel();
    Budget budget = Budget.of(job.spec.capacity().jobs(), Integer.MAX_VALUE);
    try (BatchJudge judge =
        new BatchJudge(driver.program, best, oracles.oracle(), journal, budget)) {
      Inquiry inquiry =
          new Inquiry(best.program(), oracles.oracle(), judge, history.variants(), processes);
      inquiry.run(
          driver.opt(),
          screened -> new Repertoire(driver.program, keepSignatures, screened),
          oracles.evaluator(),
          maxCalls);
      return new Conditions(
          step,
          maxCalls,
          opt,
          inquiry.rejected(),
          inquiry.untried(),
          caveats(inquiry, oracles, best.program()),
          save(inquiry.answers(), run));
    }
  }

  private static Optional<String> obstacle(Program result) {
    if (!result.isStructured() || !result.faults().isEmpty()) {
      return Optional.of("The result is not well-formed IR, so it has no types or ops to vary.");
    }
    return result.ops().size() > MOST_OPS || result.source().raw().length() > LARGEST_RESULT
        ? Optional.of(
            "The result is too large to vary: the limit is "
                + MOST_OPS
                + " ops and "
                + (LARGEST_RESULT >> 10)
                + " KiB. Reduce it further first.")
        : Optional.empty();
  }

  private static List<String> caveats(Inquiry inquiry, TestOracles oracles, Program result) {
    Calibrated oracle = oracles.oracle();
    List<String> caveats = new ArrayList<>();
    if (!inquiry.wasScreened()) {
      caveats.add(
          oracle.tellsInvalidFromClean()
              ? "No opt tool checked the variants, so only the test's messages tell an invalid one"
                  + " from one that fails otherwise."
              : "No opt tool checked the variants, and the test may give invalid IR the same answer"
                  + " as IR that passes. So one that passes here may be invalid; name a tool with"
                  + " --opt to rule that out.");
    }
    if (!oracle.tags().contains(Tag.RELAX) && !oracles.evaluator().unlocksRelax(result)) {
      caveats.add(
          "The failure is a wrong result. A variant computes other values and may be undefined, so"
              + " the test may reject it with no fault of the compiler.");
    }
    if (!oracle.rate().isSteady()) {
      caveats.add("The failure is flaky, so a variant that passes may only fail less often.");
    }
    return caveats;
  }

  /** Writes each variant under the number of its call. */
  private static List<Conditions.Tried> save(List<Inquiry.Answered> answers, Run run)
      throws IOException {
    Files.createDirectories(run.folder().resolve(Conditions.FOLDER));
    List<Conditions.Tried> variants = new ArrayList<>();
    for (Inquiry.Answered answer : answers) {
      Attempt attempt = answer.attempt();
      String file = Conditions.FOLDER + "/" + attempt.call() + run.header().extension();
      DurableFiles.replace(run.folder().resolve(file), answer.draft().program().source().bytes());
      Variation variation = answer.draft().variation();
      variants.add(
          new Conditions.Tried(
              attempt.call(),
              file,
              attempt.text(),
              variation.topic().subject(),
              variation.label(),
              attempt.outcome().verdict(),
              attempt.outcome().signature()));
    }
    return variants;
  }
}

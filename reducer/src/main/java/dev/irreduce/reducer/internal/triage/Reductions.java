package dev.irreduce.reducer.internal.triage;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.failure.Blame;
import dev.irreduce.oracles.internal.oracle.CallLimits;
import dev.irreduce.oracles.internal.oracle.RetryPolicy;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.pipeline.OptCommand;
import dev.irreduce.reducer.internal.pipeline.Pipeline;
import dev.irreduce.reducer.internal.run.CommandKind;
import dev.irreduce.reducer.internal.run.Job;
import dev.irreduce.reducer.internal.run.PipelineKind;
import dev.irreduce.reducer.internal.spec.LogReader;
import dev.irreduce.reducer.internal.spec.RunLinesKind;
import dev.irreduce.reducer.internal.spec.RunSpec;
import dev.irreduce.reducer.internal.spec.TestKind;
import dev.irreduce.reducer.internal.spec.TestSpec;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reduces the files of a bug, each in an ordinary run folder. Several threads may use it. */
final class Reductions {
  /** Most reductions end within this many candidates, and one that has gained little is stalled. */
  private static final int ROUGH_CALLS = 50;

  private static final int STALLED_CALLS = 150;

  private static final int MOST_FILES = 3;

  private final Examiner examiner;
  private final TriageFolder folder;
  private final RunSpec spec;

  /**
   * What came of reducing.
   *
   * @param refusal why there is no specimen; empty if the time ran out
   */
  record Yield(Optional<Specimen> specimen, String refusal) {}

  /** A refused run leaves no folder, so the cache remembers it. */
  private record Refusal(String reason) {}

  /** The jobs and the time that a bug may use. */
  record Share(int jobs, Optional<Instant> deadline) {
    @Nullable Duration timeLeft() {
      return deadline.map(end -> Duration.between(Instant.now(), end)).orElse(null);
    }

    boolean isSpent() {
      return deadline.filter(Instant.now()::isAfter).isPresent();
    }
  }

  Reductions(Examiner examiner, TriageFolder folder) {
    this.examiner = examiner;
    this.folder = folder;
    spec = examiner.job.spec;
  }

  /** A first result from the smallest of the files, or from the next if that one stalls. */
  Yield rough(List<Finding> files, Share share) throws IOException, InterruptedException {
    Optional<Specimen> best = Optional.empty();
    String refusal = "its files are gone or have changed";
    for (Finding file : files.stream().filter(Finding::isIntact).limit(MOST_FILES).toList()) {
      String run =
          Hashes.of(
                  List.of(file.place(), file.hash(), examiner.describe(spec.test()))
                      + examiner.stamps.of(file.sighting().programs()))
              .substring(0, 12);
      Yield tried = advance(run, file, ROUGH_CALLS, share);
      refusal = tried.refusal();
      if (tried.specimen().filter(found -> !found.isStalled()).isPresent()) {
        return tried;
      }
      best =
          Stream.concat(best.stream(), tried.specimen().stream())
              .min(Comparator.comparingInt(Specimen::ops));
      if (share.isSpent() || Thread.currentThread().isInterrupted()) {
        break;
      }
    }
    return new Yield(best, best.isPresent() ? "" : refusal);
  }

  /** Goes on with a reduction. If that is refused, as after a rebuild, it stays as it is. */
  Specimen polish(Specimen rough, Share share) throws IOException, InterruptedException {
    Yield more = advance(rough.run(), rough.origin(), limitOf(rough.isStalled()), share);
    return more.specimen().orElse(more.refusal().isEmpty() ? rough : rough.finished());
  }

  private int limitOf(boolean isStalled) {
    return isStalled ? STALLED_CALLS : Integer.MAX_VALUE;
  }

  /** Starts or resumes a run, until it has made so many calls in all. */
  private Yield advance(String run, Finding file, int calls, Share share)
      throws IOException, InterruptedException {
    Optional<Refusal> earlier = examiner.cache.known(run, Refusal.class);
    if (earlier.isPresent()) {
      return new Yield(Optional.empty(), earlier.orElseThrow().reason());
    }
    Path path = folder.runFolder(run);
    try {
      int limit = Math.min(calls, spec.limits().maxCalls());
      if (Files.exists(path.resolve("run.json"))) {
        resume(path, file, limit, share);
      } else {
        start(path, file, limit, share);
      }
      return new Yield(Optional.of(specimenIn(run, file)), "");
    } catch (InterruptedIOException outOfTime) {
      return new Yield(Optional.empty(), "");
    } catch (OracleException | InputException | ParseException | OutOfMemoryError refused) {
      String reason = String.valueOf(refused.getMessage()).lines().findFirst().orElse("");
      examiner.cache.add(run, new Refusal(reason));
      return new Yield(Optional.empty(), reason);
    }
  }

  private void start(Path path, Finding file, int calls, Share share)
      throws IOException, InterruptedException, OracleException {
    Job.Prepared prepared = examiner.prepare(Path.of(file.place()));
    TestSpec test = testFor(prepared.test(), file);
    List<String> controls = new ArrayList<>(spec.controls().mustPass());
    controls.removeAll(file.sighting().failedControls());
    RunSpec own = spec.with(test).with(new RunSpec.Controls(controls, spec.controls().seeksTwin()));
    jobFor(own, path, file, calls, share).reduce(test, Optional.of(prepared.input()));
  }

  private TestSpec testFor(TestSpec given, Finding file) {
    Blame blame = file.sighting().failure();
    TestSpec test = given;
    if (Examination.judgesOutput(test) && blame.signal() != Signal.WRONG_RESULT) {
      // The test fails before it has any output to judge.
      TestSpec plain = TestSpec.of(test.kind());
      test = test.with(plain.reference()).with(plain.conditions());
    }
    if (blame.signal() == Signal.HANG) {
      CallLimits limits = test.limits();
      Duration timeout = examiner.patience.forAKnownHang(file.bytes());
      test = test.with(new CallLimits(timeout, limits.memory(), limits.cleanup()));
    }
    boolean namesPasses =
        PassDumps.isOptTool(test.kind()) && !blame.pass().isEmpty() && test.targets().isEmpty();
    List<String> words = test.kind().commandLine().orElse(List.of());
    return namesPasses && OptCommand.parse(words, "").pipeline().size() > 0
        ? test.with(new PipelineKind(words))
        : test;
  }

  private void resume(Path path, Finding file, int calls, Share share)
      throws IOException, InterruptedException, OracleException {
    Run run = Run.read(path);
    int left = Math.max(0, calls - run.history().attempts().size());
    if (!hasEnded(run, calls)) {
      RunSpec stored = Job.storedIn(path).orElse(spec);
      jobFor(stored.with(stored.test().with(spec.test().site())), path, file, left, share)
          .resume(path);
    }
  }

  private static boolean hasEnded(Run run, int calls) throws IOException {
    return run.conclusion()
        .filter(Conclusion::isConfirmed)
        .filter(end -> end.ending() == Ending.FIXPOINT || run.history().attempts().size() >= calls)
        .isPresent();
  }

  private Job jobFor(RunSpec own, Path path, Finding file, int calls, Share share) {
    RunSpec.Capacity capacity = spec.capacity();
    return examiner.jobFor(
        own.with(new RunSpec.Capacity(share.jobs(), capacity.maxDisk(), capacity.retryFor()))
            .with(new RunSpec.RunLimits(calls, share.timeLeft()))
            .with(new RunSpec.Outputs(null, path, false)),
        file.bytes());
  }

  private Specimen specimenIn(String name, Finding file) throws IOException {
    Run run = Run.read(folder.runFolder(name));
    // Later steps are left out, so that the answer is the same after a resume.
    int roughOps =
        run.steps().stream()
            .filter(step -> step.call() <= ROUGH_CALLS)
            .reduce((first, later) -> later)
            .orElseThrow()
            .ops();
    boolean isStalled =
        run.history().attempts().size() >= ROUGH_CALLS
            && roughOps > Math.max(Specimen.FEW_OPS, run.steps().get(0).ops() / 2);
    Program program = Program.read(textOf(run), examiner.job.facts);
    return new Specimen(
        name,
        file,
        program.ops().size(),
        lastPassOf(run).orElse(file.sighting().failure().pass()),
        Specimen.kindsIn(program),
        Specimen.typesIn(program),
        run.conclusion().map(Conclusion::passesIf).orElse(List.of()),
        isStalled,
        hasEnded(run, limitOf(isStalled)));
  }

  /** Empty unless the reduction has changed the passes. */
  private static Optional<String> lastPassOf(Run run) {
    return OptCommand.parse(run.best().words(), "").pipeline().entries().stream()
        .map(Pipeline.Entry::name)
        .reduce((first, later) -> later);
  }

  private static Source textOf(Run run) throws IOException {
    return Source.of(run.header().input().name(), run.text(run.best()));
  }

  /** Runs one specimen's text with another's test, or with its own. */
  Sighting rerun(Specimen text, Specimen test, int attempt)
      throws IOException, InterruptedException {
    try {
      Input input = new Input(textOf(Run.read(folder.runFolder(text.run()))), Optional.empty());
      return examiner.sight(new Job.Prepared(input, testOf(test)), attempt);
    } catch (InputException folderIsGone) {
      return Sighting.noBug(Sighting.Kind.UNTESTED, String.valueOf(folderIsGone.getMessage()), 0);
    }
  }

  /** Today's test, with only the passes that the specimen still needs. */
  private TestSpec testOf(Specimen specimen) throws IOException {
    Path path = folder.runFolder(specimen.run());
    TestSpec today = spec.test();
    TestKind stored = Job.storedIn(path).orElse(spec).test().kind();
    if (stored instanceof PipelineKind pipeline) {
      RunHeader.Test last = Run.read(path).test();
      List<String> words = new ArrayList<>(last.words());
      words.subList(0, words.indexOf(last.program().toString()) + 1).clear();
      words.add(0, today.kind().commandLine().orElse(pipeline.words()).get(0));
      return today.with(new CommandKind(words));
    }
    // These kinds take a part of the test from each file.
    return today.kind() instanceof RunLinesKind || today.kind() instanceof LogReader
        ? today.with(stored)
        : today;
  }

  /** How often a specimen must pass before it counts as fixed, which is more if it is flaky. */
  int runsToTrust(Specimen specimen) throws IOException {
    Path path = folder.runFolder(specimen.run());
    return Files.exists(path.resolve("run.json"))
        ? Run.read(path).conclusion().map(end -> RetryPolicy.forARecordedStep(end.rate())).orElse(1)
        : 1;
  }
}

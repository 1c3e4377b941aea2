package dev.irreduce.reducer.internal.run;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.TargetSurvey;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Ending;
import dev.irreduce.reducer.internal.evidence.Conclusion;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.Hashes;
import dev.irreduce.reducer.internal.io.Release;
import dev.irreduce.reducer.internal.search.Search;
import dev.irreduce.reducer.internal.search.SearchOptions;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A job's input and oracle, set up to run. */
final class Session implements AutoCloseable {
  /** Without a calibration there is no result at all, so it may go past the time limit a little. */
  private static final Duration CALIBRATION_GRACE = Duration.ofMinutes(1);

  final Job job;
  final OracleProvider rig;
  final Program program;
  final SearchOptions options;

  /** With the passes that a pipeline took from its input; null for an oracle in this process. */
  private final @Nullable TestSettings test;

  /** Only a Triton harness does without an input. */
  Session(Job job, @Nullable TestSettings test, @Nullable Input input)
      throws IOException, InterruptedException, OracleException {
    this.job = job;
    this.test = test;
    rig =
        test != null
            ? ProcessOracleProvider.open(job, test, input)
            : new JavaOracleProvider(
                job, requireNonNull(job.settings.oracle), requireNonNull(input));
    try {
      program = Program.read(rig.input().source(), job.facts);
      options = job.settings.forTheSearch(program, rig);
    } catch (RuntimeException e) {
      rig.close();
      throw e;
    }
  }

  /** Sets up as an earlier run was, with that run's copy of the input. */
  static Session reopen(Job job, Run run)
      throws IOException, InterruptedException, OracleException {
    RunHeader.Subject input = run.header().input();
    TestSettings test = job.settings.test;
    return new Session(
        job,
        test != null && test.kind == TestSettings.Kind.PIPELINE
            ? test.with(copy -> copy.words = run.header().test().words())
            : test,
        new Input(
            Source.of(input.name(), run.input()),
            input
                .file()
                .map(
                    file ->
                        test == null
                            ? file
                            : moved(file, run.header().directory(), test.directory))));
  }

  /**
   * Makes the oracle, within the time limit and a little more.
   *
   * @param advice what to do if the time runs out
   */
  Calibrated calibrate(@Nullable Recording recording, String advice)
      throws InterruptedIOException, InterruptedException, OracleException {
    try (Interrupter deadline = new Interrupter()) {
      job.timeLeft().map(CALIBRATION_GRACE::plus).ifPresent(deadline::fireAfter);
      try {
        Calibrated oracle = rig.calibrate(program, recording);
        job.notices.note("keeping to " + oracle.rule().lines().findFirst().orElse(""));
        return oracle;
      } catch (InterruptedException e) {
        if (deadline.hasFired()) {
          throw new InterruptedIOException(
              "the time limit was reached before the failure had been confirmed; " + advice);
        }
        throw e;
      }
    }
  }

  /**
   * Where a file is if its folder has moved. A command that names the input means the candidate.
   */
  private static Path moved(Path file, Path from, Path to) {
    return file.startsWith(from) ? to.toAbsolutePath().resolve(from.relativize(file)) : file;
  }

  /**
   * Tries the result on the other targets, and passes on what the user should know of the search.
   */
  Conclusion conclude(Search.Result end, Calibrated oracle, int earlierCalls) {
    Optional<TargetSurvey> survey = Optional.empty();
    try {
      survey = end.ending() == Ending.INTERRUPTED ? survey : rig.survey(end.program());
    } catch (InterruptedException e) {
      job.notices.warn("interrupted before the result had been tried on the other targets");
      Thread.currentThread().interrupt();
    }
    end.warnings().forEach(job.notices::warn);
    if (end.program().tokens().count() == 0) {
      job.notices.note(
          "even an empty file counts as the failure, so the test is probably too lenient");
    }
    return Conclusion.of(end, oracle.rule(), rig.calls() + earlierCalls, survey);
  }

  /** What a run of this session is started with. */
  RunHeader header(Path output) throws IOException, InterruptedException {
    Input input = rig.input();
    Settings settings = job.settings;
    List<String> command =
        Optional.ofNullable(test).flatMap(TestSettings::command).orElse(List.of());
    Map<String, String> versions =
        new HashMap<>(Map.of("reduce", Release.version(), "java", Runtime.version().toString()));
    versions.putAll(rig.versions());
    return new RunHeader(
        Instant.now(),
        new RunHeader.Subject(
            input.fileName(),
            Hashes.of(input.source().bytes()),
            input.file().map(Path::toAbsolutePath),
            input.file().isPresent() ? ResumeChecks.hashOf(input.file().orElseThrow()) : ""),
        rig.describe(),
        settings.arguments,
        (test == null ? Path.of("") : test.directory).toAbsolutePath(),
        // A result that lies in the run folder moves with it.
        Objects.equals(output.getParent(), settings.evidence) && settings.evidence != null
            ? requireNonNull(output.getFileName())
            : output.toAbsolutePath(),
        Hashes.of(settings.options + command + rig.pipeline().isPresent()),
        System.getProperty("os.name") + " " + System.getProperty("os.arch"),
        versions,
        RunHeader.relevant(System.getenv()));
  }

  @Override
  public void close() {
    rig.close();
  }
}

package dev.irreduce.reducer.internal.triage;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.failure.Blame;
import dev.irreduce.oracles.internal.failure.Contrast;
import dev.irreduce.oracles.internal.failure.SignatureReader;
import dev.irreduce.oracles.internal.oracle.Calibration;
import dev.irreduce.oracles.internal.oracle.TestRunner;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.Launch;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.reducer.internal.document.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;

/** The calls of a test for one file: on its text, on variants of that, and on the probes. */
final class FileCalls {
  private static final int PROBE_OUTPUT = 1 << 14;

  private final Examiner examiner;
  private final TestRunner runner;
  private final String testId;
  private final String textId;

  /**
   * Whether all files have this test, and it is no opt tool. Its ways are then learnt by probes.
   */
  private final boolean isProbed;

  /**
   * What a run showed.
   *
   * @param isReported whether the output shows a failure; if not, the blame has only the status
   * @param meetsRule empty unless the user has spelled out what the failure is
   */
  record Reading(
      int status,
      Blame blame,
      boolean isReported,
      boolean isSilent,
      Optional<Boolean> meetsRule,
      long millis) {}

  /** What the test did on a text that has nothing of the file. */
  record Probe(int status, String stdout, String stderr) {
    boolean isSilent() {
      return (stdout + stderr).isBlank();
    }

    Execution execution() {
      Launch unknown = new Launch(List.of(), Path.of(""), Map.of(), Path.of(""), null, 0, 0);
      return new Execution(unknown, Execution.Ending.EXITED, status, stdout, stderr, Duration.ZERO);
    }
  }

  /** The ids identify the test and the file's text in the cache. */
  FileCalls(Examiner examiner, TestRunner runner, String testId, String textId, boolean isProbed) {
    this.examiner = examiner;
    this.runner = runner;
    this.testId = testId;
    this.textId = textId;
    this.isProbed = isProbed;
  }

  /** Runs the test on the file's text, or on the variant of it that has this name. */
  Reading read(String variant, byte[] text)
      throws IOException, InterruptedException, OracleException {
    return once(
        variant,
        Reading.class,
        () -> {
          Sandbox.Call call = runner.call();
          // A script that fails on an empty module may need the user's files, or names in a stack.
          if (isProbed && empty().status() != 0) {
            call = (empty().isSilent() ? call.symbolized() : call).in(Sandbox.Place.MIRROR);
          }
          return readingOf(run(call, text), text);
        });
  }

  private Reading readingOf(Execution run, byte[] text)
      throws IOException, InterruptedException, OracleException {
    Probe none = new Probe(0, "", "");
    Contrast contrast =
        Contrast.of(
            run,
            (isProbed ? empty() : none).execution(),
            (isProbed ? nonsense() : none).execution());
    Optional<Blame> blame = Blame.of(run, contrast, text);
    String complaint = run.stderr().lines().findFirst().map(line -> ": " + line).orElse("");
    return new Reading(
        run.status(),
        blame.orElse(
            Blame.vague(
                Signal.COMPILE_FAILURE, run.summary(), Text.clip(run.summary() + complaint, 300))),
        blame.isPresent(),
        run.stderr().isBlank(),
        runner.meetsGivenRule(run),
        Math.max(1, run.time().toMillis()));
  }

  /** Whether the test ends on an empty module as it did in this reading. */
  boolean isLikeEmpty(Reading reading) throws IOException, InterruptedException, OracleException {
    return empty().status() == reading.status()
        && readingOf(empty().execution(), new byte[0]).blame().key().equals(reading.blame().key());
  }

  Probe empty() throws IOException, InterruptedException, OracleException {
    return probe("empty", Calibration.EMPTY.bytes());
  }

  Probe nonsense() throws IOException, InterruptedException, OracleException {
    return probe("nonsense", Calibration.NONSENSE.bytes());
  }

  /** A probe is run once for each extension, by which a script may choose its compiler. */
  Probe probe(String name, byte[] text) throws IOException, InterruptedException, OracleException {
    String id = testId + name + FilenameUtils.getExtension(runner.sandbox().fileName());
    synchronized (examiner.lockFor(id)) {
      return examiner.cache.answer(
          id,
          Probe.class,
          () -> {
            Execution run = run(runner.call().keeping(PROBE_OUTPUT), text);
            return new Probe(run.status(), run.stdout(), run.stderr());
          });
    }
  }

  /** Answers a question about this file, unless the cache does. */
  <T> T once(String name, Class<T> type, CallCache.Question<T> question)
      throws IOException, InterruptedException, OracleException {
    return examiner.cache.answer(testId + textId + " " + name, type, question);
  }

  /** Runs another command on a text, with the test's limit on memory. */
  Execution run(TestCommand command, Duration timeout, byte[] text)
      throws InterruptedException, OracleException {
    return run(Sandbox.Call.of(command, timeout).limited(runner.call().memoryLimit()), text);
  }

  private Execution run(Sandbox.Call call, byte[] text)
      throws InterruptedException, OracleException {
    Execution run = runAs(call, text);
    if (call.place() == Sandbox.Place.FRESH
        && run.status() != 0
        && (run.couldNotRun() || run.missesAFile())) {
      run = runAs(call.in(Sandbox.Place.MIRROR), text);
    }
    if (run.couldNotRun() || (run.missesAProgram() && SignatureReader.of(run).isEmpty())) {
      throw new OracleException("the test could not run: " + run.complaint());
    }
    return run;
  }

  private Execution runAs(Sandbox.Call call, byte[] text) throws InterruptedException {
    return runner.with(call).run(Submission.probe(text));
  }
}

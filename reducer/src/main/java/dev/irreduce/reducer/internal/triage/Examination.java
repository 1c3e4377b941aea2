package dev.irreduce.reducer.internal.triage;

import dev.irreduce.oracles.CalibratedOracle;
import dev.irreduce.oracles.Failure;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.internal.failure.Blame;
import dev.irreduce.oracles.internal.oracle.Calibration;
import dev.irreduce.oracles.internal.oracle.CallLimits;
import dev.irreduce.oracles.internal.oracle.CommandOracle;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.oracle.TestRunner;
import dev.irreduce.oracles.internal.oracle.ValidityCheck;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.cut.InputProbes;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.run.Job;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.RunLinesKind;
import dev.irreduce.reducer.internal.spec.TestSpec;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Decides from about two calls whether one file fails, passes or is invalid, and what to blame. */
final class Examination {
  /** The words of a script that says no more than that it could not read a file. */
  private static final Pattern REFUSAL = Pattern.compile("(?i)\\bpars(e|ing)|\\bverif|syntax");

  /** How calibration says that a test which compares results finds nothing wrong. */
  private static final Pattern NOTHING_WRONG =
      Pattern.compile("\\bagrees? |does not have|verdict is disappears");

  private final Examiner examiner;
  private final Job.Prepared subject;
  private final ProcessKind.Started started;
  private final FileCalls calls;
  private final byte[] text;

  /** Whether exit status 0 is known to mean a pass. A user's script may turn that around. */
  private final boolean passesWithZero;

  private record Answer(String text) {}

  private Examination(
      Examiner examiner,
      Job.Prepared subject,
      ProcessKind.Started started,
      Sandbox sandbox,
      String testId,
      String textId) {
    this.examiner = examiner;
    this.subject = subject;
    this.started = started;
    text = started.input().source().bytes();
    TestSpec test = subject.test();
    passesWithZero =
        examiner.job.spec.test().kind() instanceof RunLinesKind || PassDumps.isOptTool(test.kind());
    CallLimits limits =
        new CallLimits(
            examiner.patience.forAFile(text.length),
            test.limits().memory(),
            test.limits().cleanup());
    TestRunner runner =
        TestRunner.of(
            sandbox,
            started.command(),
            OracleSettings.of(test.criteria(), limits, examiner.job.notices::note));
    calls = new FileCalls(examiner, runner, testId, textId, !passesWithZero);
  }

  /**
   * Starts the test and examines the file.
   *
   * @throws OracleException if the test cannot run
   */
  static Sighting of(Examiner examiner, Job.Prepared subject, String testId, String textId)
      throws IOException, InterruptedException, OracleException {
    TestSpec test = subject.test();
    if (!(test.kind() instanceof ProcessKind kind)) {
      return byCalibration(examiner, subject);
    }
    try (Sandbox sandbox =
        Sandbox.open(test.site().options(1, null), subject.input().fileName(), examiner.pool)) {
      ProcessKind.Started started =
          kind.start(
              new ProcessKind.Context(
                  test,
                  Optional.of(subject.input()),
                  examiner.job.facts,
                  sandbox,
                  note -> {},
                  ProcessKind.Occasion.VERDICTS));
      try {
        return started.calibrator().isPresent()
            ? byCalibration(examiner, subject)
            : new Examination(examiner, subject, started, sandbox, testId, textId).decide();
      } finally {
        started.stop().run();
      }
    }
  }

  /** Whether the failure is in what a test prints when it runs to its end. */
  static boolean judgesOutput(TestSpec test) {
    return test.reference().command() != null
        || test.reference().interpreter()
        || !test.conditions().all().isEmpty();
  }

  private Sighting decide() throws IOException, InterruptedException, OracleException {
    FileCalls.Reading first = calls.read("as it is", text);
    Blame blame = first.blame();
    if (first.status() == 0 && judgesOutput(subject.test())) {
      Sighting output = byCalibration(examiner, subject);
      return output.fails() ? failing(output.failure(), first) : output;
    }
    if (!first.meetsRule().orElse(true) || (first.meetsRule().isEmpty() && isClean(first))) {
      return blame.signal() == Signal.HANG
          ? Sighting.noBug(Sighting.Kind.UNTESTED, "the test did not end: " + blame.cause(), 0)
          : Sighting.noBug(Sighting.Kind.PASSES, "", first.millis());
    }
    if (PassDumps.isOptTool(subject.test().kind())) {
      blame = blame.during(failedPass(blame.signal()));
    }
    boolean mayBeARefusal =
        blame.pass().isEmpty()
            && first.status() != 0
            && (blame.signal() == Signal.DIAGNOSTIC || blame.signal() == Signal.COMPILE_FAILURE);
    if (mayBeARefusal && first.meetsRule().isEmpty() && calls.isLikeEmpty(first)) {
      // This is how a script that ends with grep says that it has found nothing.
      if (!passesWithZero && first.status() == 1 && first.isSilent() && !first.isReported()) {
        return Sighting.noBug(Sighting.Kind.PASSES, "", first.millis());
      }
      throw new OracleException("the test fails on an empty module too: " + blame.cause());
    }
    if (mayBeARefusal && isInvalid(blame)) {
      return Sighting.noBug(Sighting.Kind.INVALID, blame.cause(), first.millis());
    }
    Signal asked = subject.test().criteria().signal();
    return asked == null || !first.isReported() || CommandOracle.covers(asked, blame.signal())
        ? failing(blame, first)
        : Sighting.noBug(Sighting.Kind.PASSES, "", 0);
  }

  /** Exit status 0 is a failure only with a crash, or from a script for a reducer like C-Vise. */
  private boolean isClean(FileCalls.Reading run)
      throws IOException, InterruptedException, OracleException {
    if (run.status() != 0 || passesWithZero) {
      return run.status() == 0;
    }
    if (run.isReported()) {
      boolean statusTells = calls.empty().status() == 0 && calls.nonsense().status() != 0;
      return statusTells && run.blame().signal() == Signal.DIAGNOSTIC;
    }
    return calls.empty().status() != 1
        || !calls.empty().stderr().isBlank()
        || calls.nonsense().status() == 0;
  }

  private String failedPass(Signal signal)
      throws IOException, InterruptedException, OracleException {
    Duration timeout =
        signal == Signal.HANG
            ? examiner.patience.forAKnownHang(text.length)
            : examiner.patience.forAFile(text.length);
    TestCommand command = PassDumps.announcing(started.command());
    return calls
        .once(
            "pass",
            Answer.class,
            () -> new Answer(PassDumps.passIn(calls.run(command, timeout, text), signal)))
        .text();
  }

  /**
   * Whether an error comes from the text and not from a pass. With the canary at the end of the
   * text no pass runs, so only the text's own error stays. A test that does not verify its input
   * also shows that, and in doubt the file counts as a bug.
   */
  private boolean isInvalid(Blame blame) throws IOException, InterruptedException, OracleException {
    Program program = Program.read(started.input().source(), examiner.job.facts);
    boolean isMalformed = !program.problems(1).isEmpty();
    byte[] module = isMalformed ? text : new InputProbes(program).enclosed(text);
    if (!showsAgain(blame, "canary", ValidityCheck.withCanary(module))) {
      return false;
    }
    if (isMalformed || REFUSAL.matcher(blame.message()).find()) {
      return true;
    }
    Source source = program.source();
    byte[] unreadable = source.withRaw(Calibration.NONSENSE.text() + source.raw()).bytes();
    byte[] canaryAlone = ValidityCheck.withCanary(Calibration.EMPTY.bytes());
    return !showsAgain(blame, "after nonsense", unreadable)
        && (calls.probe("canary", canaryAlone).status() != 0 || calls.nonsense().status() == 0);
  }

  private boolean showsAgain(Blame blame, String variant, byte[] other)
      throws IOException, InterruptedException, OracleException {
    return calls.read(variant, other).blame().key().equals(blame.key());
  }

  private Sighting failing(Blame blame, FileCalls.Reading first)
      throws IOException, InterruptedException, OracleException {
    List<String> failed = new ArrayList<>();
    for (String line : examiner.job.spec.controls().mustPass()) {
      TestCommand control =
          TestCommand.shell(line, Optional.empty(), subject.test().site().directory());
      Duration timeout = examiner.patience.forAFile(text.length);
      Answer ending =
          calls.once(
              "control " + line,
              Answer.class,
              () -> new Answer(calls.run(control, timeout, text).summary()));
      if (!ending.text().equals("exit 0")) {
        failed.add(line);
      }
    }
    return failure(blame, failed, subject.test(), first.millis());
  }

  private static Sighting failure(Blame blame, List<String> controls, TestSpec test, long millis) {
    return new Sighting(
        Sighting.Kind.FAILS, "", Optional.of(blame), controls, ToolStamps.programsOf(test), millis);
  }

  /** For an oracle that compares results or is Java code, which says only whether a file fails. */
  private static Sighting byCalibration(Examiner examiner, Job.Prepared subject)
      throws IOException, InterruptedException {
    Job job =
        examiner.jobFor(
            examiner.job.spec.with(subject.test()), subject.input().source().bytes().length);
    try (CalibratedOracle oracle = job.open(subject.input().source())) {
      String signature = oracle.baseline().signature();
      Blame blame =
          Blame.vague(
              Signal.WRONG_RESULT,
              oracle.failure().map(Failure::message).orElse(signature),
              Text.clip(signature, 300));
      return failure(blame, List.of(), subject.test(), oracle.baseline().time().toMillis());
    } catch (OracleException refusal) {
      String reason = String.valueOf(refusal.getMessage()).lines().findFirst().orElse("");
      return NOTHING_WRONG.matcher(reason).find()
          ? Sighting.noBug(Sighting.Kind.PASSES, "", 0)
          : Sighting.noBug(
              reason.contains("verdict is invalid")
                  ? Sighting.Kind.INVALID
                  : Sighting.Kind.UNTESTED,
              reason,
              0);
    }
  }
}

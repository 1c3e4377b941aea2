package dev.irreduce.reducer;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.timing.StudyPlan;
import dev.irreduce.reducer.internal.timing.StudyPlan.OptSettings;
import dev.irreduce.reducer.internal.timing.StudyPlan.Subject;
import dev.irreduce.reducer.internal.timing.StudyPlan.Timing;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Leaves each pass or switch out in turn, to find those that speed and correctness depend on. It
 * never changes; each {@code with} method gives a new one.
 */
public final class PassStudy {
  private final Subject subject;
  private final OptSettings opt;
  private final Timing timing;
  private final @Nullable Path runDir;

  /**
   * What a study found.
   *
   * @since 0.2.0
   */
  public interface Result extends Report {
    /**
     * The base (FULL, or NONE when adding), one row for each pass, and the opposite of the base.
     */
    List<Row> rows();

    /** The passes that matter. Passes that interact share one effect. */
    List<Effect> effects();

    /** How much the base's time differs from itself, such as 1.03. */
    double noiseRatio();
  }

  /**
   * One variant, such as {@code FULL} or {@code -cse}. A figure that was not measured is empty.
   *
   * @param ratio its least time divided by the base's
   * @since 0.2.0
   */
  public record Row(
      String variant,
      Status result,
      OptionalDouble minMs,
      OptionalDouble ratio,
      OptionalLong pageFaults,
      OptionalLong peakBytes) {}

  /**
   * Whether a variant builds, finishes and gives the right result.
   *
   * @since 0.2.0
   */
  public enum Status {
    OK,
    WRONG,
    TIMEOUT,
    BUILD_FAILED
  }

  /**
   * What some passes or switches do to the program.
   *
   * @param details lines that give the changes in op counts, memory and time
   * @since 0.2.0
   */
  public record Effect(Kind kind, String summary, List<String> passes, List<String> details) {
    /** Whether they change its time, or it needs them to build, finish or be right. */
    public enum Kind {
      SPEED,
      DEPENDENCY
    }
  }

  private PassStudy(Subject subject, OptSettings opt, Timing timing, @Nullable Path runDir) {
    this.runDir = runDir;
    this.subject = subject;
    this.opt = opt;
    this.timing = timing;
  }

  /**
   * A study of an opt tool's passes.
   *
   * @param passes as in a pipeline
   * @param harness a C file to link the payload with, or a shell command that is given its IR
   */
  public static PassStudy ofPasses(Path payload, String passes, String harness) {
    return new PassStudy(
        StudyPlan.ofPasses(requireNonNull(payload), passes, harness),
        OptSettings.NONE,
        Timing.DEFAULT,
        null);
  }

  /**
   * A study of a compiler's switches. In both shell commands, {@code {switches}} is replaced by the
   * switches of the variant.
   *
   * @param build builds {@code {}} once for each variant; may be empty
   * @param harness runs and checks it
   */
  public static PassStudy ofSwitches(List<String> switches, String build, String harness) {
    return new PassStudy(
        StudyPlan.ofSwitches(List.copyOf(switches), build, harness),
        OptSettings.NONE,
        Timing.DEFAULT,
        null);
  }

  /** With passes that always run after those under study. */
  public PassStudy withPost(String passes) {
    return new PassStudy(
        subject, new OptSettings(passes, opt.lowering(), opt.tool()), timing, runDir);
  }

  /** For a C harness, with other passes down to the LLVM dialect than the usual. */
  public PassStudy withLowering(String passes) {
    return new PassStudy(subject, new OptSettings(opt.post(), passes, opt.tool()), timing, runDir);
  }

  /** With this opt tool, in place of the newest {@code mlir-opt}. */
  public PassStudy withOpt(String tool) {
    return new PassStudy(
        subject, new OptSettings(opt.post(), opt.lowering(), tool), timing, runDir);
  }

  /** Whether to start from no pass and add one at a time, instead of leaving one out. */
  public PassStudy withAddOneIn(boolean adding) {
    return with(new Timing(adding, timing.rounds(), timing.cpus(), timing.timeout()));
  }

  /** How often each variant is timed at first; by default five times. */
  public PassStudy withRounds(int rounds) {
    InputErrors.require(rounds >= 1, "--rounds must be at least 1");
    return with(new Timing(timing.adding(), rounds, timing.cpus(), timing.timeout()));
  }

  /** Where to pin the runs, such as {@code 0-3}; by default the last CPU. */
  public PassStudy withCpus(String cpus) {
    return with(new Timing(timing.adding(), timing.rounds(), cpus, timing.timeout()));
  }

  /** The time limit of each build step and run; by default ten minutes. */
  public PassStudy withTimeout(Duration timeout) {
    return with(new Timing(timing.adding(), timing.rounds(), timing.cpus(), timeout));
  }

  /**
   * With a folder for its builds and times. If the study is stopped, running it again goes on from
   * there. The folder is deleted when the study ends.
   *
   * @since 0.2.0
   */
  public PassStudy withRunDir(Path folder) {
    return new PassStudy(subject, opt, timing, requireNonNull(folder));
  }

  /**
   * Builds and times every variant.
   *
   * @param listener hears notes and warnings
   * @throws OracleException if the variant that the others are compared with does not build or run
   */
  public Report run(Listener listener) throws IOException, InterruptedException, OracleException {
    return measure(listener);
  }

  /**
   * The same as {@link #run}, with the rows and effects as values.
   *
   * @since 0.2.0
   */
  public Result measure(Listener listener)
      throws IOException, InterruptedException, OracleException {
    return new StudyPlan(subject, opt, timing).run(runDir, listener);
  }

  private PassStudy with(Timing other) {
    return new PassStudy(subject, opt, other, runDir);
  }
}

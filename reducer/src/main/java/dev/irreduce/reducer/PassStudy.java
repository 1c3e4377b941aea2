package dev.irreduce.reducer;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.timing.StudyPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * Leaves each pass or switch out in turn, to find those that speed and correctness depend on. It
 * never changes; each {@code with} method gives a new one.
 */
public final class PassStudy {
  private final StudyPlan plan;

  private PassStudy(StudyPlan plan) {
    this.plan = plan;
  }

  private PassStudy with(Consumer<StudyPlan> change) {
    return new PassStudy(plan.with(change));
  }

  /**
   * A study of an opt tool's passes.
   *
   * @param passes as in a pipeline
   * @param harness a C file to link the payload with, or a shell command that is given its IR
   */
  public static PassStudy ofPasses(Path payload, String passes, String harness) {
    return new PassStudy(new StudyPlan())
        .with(
            copy -> {
              copy.payload = requireNonNull(payload);
              copy.passes = passes;
              copy.harness = harness;
            });
  }

  /**
   * A study of any words. Shell commands get those that stay at {@code {switches}}.
   *
   * @param build builds {@code {}} once for each variant; may be empty
   * @param harness runs and checks it
   */
  public static PassStudy ofSwitches(List<String> switches, String build, String harness) {
    return new PassStudy(new StudyPlan())
        .with(
            copy -> {
              copy.switches = List.copyOf(switches);
              copy.build = build;
              copy.harness = harness;
            });
  }

  /** With passes that always run after those under study. */
  public PassStudy withPost(String passes) {
    return with(copy -> copy.post = passes);
  }

  /** For a C harness, with other passes down to the LLVM dialect than the usual. */
  public PassStudy withLowering(String passes) {
    return with(copy -> copy.lower = passes);
  }

  /** With this opt tool, in place of the newest {@code mlir-opt}. */
  public PassStudy withOpt(String tool) {
    return with(copy -> copy.opt = tool);
  }

  /** Whether to start from none and add each alone. */
  public PassStudy withAddOneIn(boolean adding) {
    return with(copy -> copy.adding = adding);
  }

  /** How often each variant is timed at first; by default five times. */
  public PassStudy withRounds(int rounds) {
    InputErrors.require(rounds >= 1, "--rounds must be at least 1");
    return with(copy -> copy.rounds = rounds);
  }

  /** Where to pin the runs, such as {@code 0-3}; by default the last CPU. */
  public PassStudy withCpus(String cpus) {
    return with(copy -> copy.cpus = cpus);
  }

  /** For each build step and run; by default ten minutes. */
  public PassStudy withTimeout(Duration timeout) {
    return with(copy -> copy.timeout = timeout);
  }

  /**
   * Builds and times every variant.
   *
   * @param listener hears notes and warnings
   * @throws OracleException if the variant that the others are compared with does not build or run
   */
  public Report run(Listener listener) throws IOException, InterruptedException, OracleException {
    return plan.run(listener);
  }
}

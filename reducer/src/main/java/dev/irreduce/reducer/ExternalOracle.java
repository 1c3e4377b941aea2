package dev.irreduce.reducer;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.CalibratedOracle;
import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.CallLimits;
import dev.irreduce.oracles.internal.oracle.Criteria;
import dev.irreduce.oracles.internal.oracle.Tolerance;
import dev.irreduce.oracles.internal.sandbox.SandboxPool;
import dev.irreduce.oracles.internal.triton.TritonHarness;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.run.CommandKind;
import dev.irreduce.reducer.internal.run.Invocation;
import dev.irreduce.reducer.internal.run.JavaParts;
import dev.irreduce.reducer.internal.run.Job;
import dev.irreduce.reducer.internal.run.PipelineKind;
import dev.irreduce.reducer.internal.run.ScriptKind;
import dev.irreduce.reducer.internal.spec.RunLinesKind;
import dev.irreduce.reducer.internal.spec.RunSpec;
import dev.irreduce.reducer.internal.spec.TestKind;
import dev.irreduce.reducer.internal.spec.TestSpec;
import dev.irreduce.reducer.internal.spec.TestSpec.Reference;
import dev.irreduce.reducer.internal.spec.TestSpec.Site;
import dev.irreduce.reducer.internal.triton.TritonCompileKind;
import dev.irreduce.reducer.internal.triton.TritonHarnessKind;
import dev.irreduce.reducer.internal.triton.TritonLaunchKind;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A test that is a process. A reduction first runs it on the input and on some probes, to learn how
 * it shows the failure, and then accepts only that failure. {@link #open} does the same without a
 * reduction.
 *
 * <p>It never changes; each {@code with} method gives a new one. Each stands for the option of
 * {@code reduce} that has its name, and error messages name that option.
 */
public final class ExternalOracle {
  final TestSpec spec;
  final @Nullable SandboxPool pool;

  /** How a candidate gets into the compiler that a Triton harness calls. */
  public enum TritonOverride {
    /**
     * The harness passes {@code ABLATION_TTGIR}, or its {@code {}} argument, as {@code
     * ir_override}.
     */
    IR_OVERRIDE,
    /** Through {@code TRITON_OVERRIDE_DIR}, which needs no change to the harness. */
    DIRECTORY
  }

  ExternalOracle(TestSpec spec, @Nullable SandboxPool pool) {
    this.spec = spec;
    this.pool = pool;
  }

  private static ExternalOracle of(TestKind kind) {
    return new ExternalOracle(TestSpec.of(kind), null);
  }

  private ExternalOracle with(TestSpec other) {
    return new ExternalOracle(other, pool);
  }

  /** A command line. The candidate's path goes at {@code {}}, or else at the end. */
  public static ExternalOracle command(List<String> words) {
    InputErrors.require(!words.isEmpty(), "the command is empty");
    return of(new CommandKind(List.copyOf(words)));
  }

  /**
   * A script, looked for in the current folder and then on {@code PATH}. The candidate's path
   * follows its arguments.
   */
  public static ExternalOracle script(String script, List<String> arguments) {
    return of(new ScriptKind(requireNonNull(script), List.copyOf(arguments)));
  }

  /**
   * An opt tool's command line, whose passes are reduced along with the IR. If it names no passes,
   * the input must be a crash reproducer or a dump log that does.
   */
  public static ExternalOracle pipeline(List<String> words) {
    return of(new PipelineKind(List.copyOf(words)));
  }

  /**
   * The command in the input's own {@code // RUN:} lines, without FileCheck. It is run as it
   * stands, so use this only on files that you trust.
   *
   * @param reducesPasses whether it is a {@link #pipeline}
   * @since 0.2.0
   */
  public static ExternalOracle runLines(boolean reducesPasses) {
    return of(new RunLinesKind(reducesPasses));
  }

  /**
   * Triton's compiler, which needs no GPU.
   *
   * @param target such as {@code sm90}
   * @param options such as {@code num_warps=8}; further values of a key are tried on the result
   */
  public static ExternalOracle tritonCompile(String target, List<String> options) {
    return of(new TritonCompileKind(requireNonNull(target), List.copyOf(options), ""));
  }

  /**
   * Triton's passes from TTIR to TTGIR, which need no GPU. The failure is that the {@link
   * Interpreter} finds another result after them.
   *
   * @param target such as {@code sm90}
   * @param launch a launch file, with the kernel's data and compile options
   * @since 0.2.0
   */
  public static ExternalOracle tritonLaunch(String target, Path launch) {
    return of(new TritonLaunchKind(requireNonNull(target), launch.toAbsolutePath()));
  }

  /** A shell command that launches a Triton kernel, which is replaced by the candidate. */
  public static ExternalOracle tritonHarness(String command) {
    return of(
        new TritonHarnessKind(
            requireNonNull(command), "", List.of(TritonHarness.Mechanism.values())));
  }

  /** How the exit status says that the failure still shows. */
  public ExternalOracle withInteresting(Interesting rule) {
    Criteria old = spec.criteria();
    return with(spec.with(new Criteria(rule, old.match(), old.signal(), old.tags())));
  }

  /** With a pattern that the output must contain. */
  public ExternalOracle withMatch(Pattern pattern) {
    Criteria old = spec.criteria();
    return with(spec.with(new Criteria(old.interesting(), pattern, old.signal(), old.tags())));
  }

  /** With the kind of failure that the input must show. */
  public ExternalOracle withSignal(Signal signal) {
    Criteria old = spec.criteria();
    return with(spec.with(new Criteria(old.interesting(), old.match(), signal, old.tags())));
  }

  /** With the kinds of edit that it can judge, in place of those that suit the failure. */
  public ExternalOracle withTags(Set<Tag> tags) {
    InputErrors.require(
        !tags.contains(Tag.OBSERVE), "--tags: observe marks probes, which are never kept");
    Criteria old = spec.criteria();
    return with(spec.with(new Criteria(old.interesting(), old.match(), old.signal(), tags)));
  }

  /**
   * As {@code --while}: the failure is that facts of the output, such as {@code spills > 0}, all
   * hold.
   */
  public ExternalOracle withConditions(List<String> conditions, Inspector inspector) {
    return with(
        spec.with(
            new TestSpec.Conditions(
                List.copyOf(conditions), inspector.patternFiles, inspector.ptxas)));
  }

  /** With a shell command whose output is right. The failure is any difference from it. */
  public ExternalOracle withReference(String command) {
    return with(
        spec.with(
            new Reference(command, spec.reference().tolerance(), spec.reference().interpreter())));
  }

  /**
   * As {@code --interpret}: the failure is an output outside the {@link Interpreter}'s error
   * bounds.
   *
   * @since 0.2.0
   */
  public ExternalOracle withInterpreter() {
    Reference old = spec.reference();
    return with(spec.with(new Reference(old.command(), old.tolerance(), true)));
  }

  /** As {@code --rtol}. */
  public ExternalOracle withRelativeTolerance(double tolerance) {
    return withTolerance(tolerance, spec.reference().tolerance().absolute());
  }

  /** As {@code --atol}. */
  public ExternalOracle withAbsoluteTolerance(double tolerance) {
    return withTolerance(spec.reference().tolerance().relative(), tolerance);
  }

  private ExternalOracle withTolerance(double relative, double absolute) {
    return with(
        spec.with(
            new Reference(
                spec.reference().command(),
                new Tolerance(relative, absolute, true),
                spec.reference().interpreter())));
  }

  /** For each call; by default ten times the first, and at least five seconds. */
  public ExternalOracle withTimeout(Duration timeout) {
    InputErrors.require(timeout.compareTo(Duration.ZERO) > 0, "--timeout must be positive");
    InputErrors.require(timeout.toDays() <= 3650, "--timeout must be at most ten years");
    CallLimits old = spec.limits();
    return with(spec.with(new CallLimits(timeout, old.memory(), old.cleanup())));
  }

  /** With the most resident bytes that a call's processes may hold together. */
  public ExternalOracle withMemoryLimit(long bytes) {
    InputErrors.require(bytes > 0, "--memory-limit must be positive");
    CallLimits old = spec.limits();
    return with(spec.with(new CallLimits(old.timeout(), bytes, old.cleanup())));
  }

  /** With a shell command to run after each timeout. */
  public ExternalOracle withCleanup(String command) {
    CallLimits old = spec.limits();
    return with(spec.with(new CallLimits(old.timeout(), old.memory(), command)));
  }

  /**
   * Whether each call gets a PID namespace of its own where the system allows it, as by default.
   */
  public ExternalOracle withNamespace(boolean namespace) {
    Site old = spec.site();
    return with(spec.with(new Site(old.directory(), old.scratch(), namespace, old.launcher())));
  }

  /** With a shell command, such as {@code srun}, through which each call runs. */
  public ExternalOracle withLauncher(String command) {
    Site old = spec.site();
    return with(spec.with(new Site(old.directory(), old.scratch(), old.namespace(), command)));
  }

  /** With the folder in which calls get their own; by default {@code TMPDIR}. */
  public ExternalOracle withScratch(Path folder) {
    Site old = spec.site();
    return with(spec.with(new Site(old.directory(), folder, old.namespace(), old.launcher())));
  }

  /** With the folder against which its relative paths are read; by default the current one. */
  public ExternalOracle withDirectory(Path folder) {
    Site old = spec.site();
    return with(spec.with(new Site(folder, old.scratch(), old.namespace(), old.launcher())));
  }

  /**
   * With targets to try the result on. A script finds each in {@code REDUCE_TARGET}, and is reduced
   * on the first.
   */
  public ExternalOracle withTargets(List<String> targets) {
    return with(spec.withTargets(List.copyOf(targets)));
  }

  /** For Triton, with the kernel to reduce if there are several. */
  public ExternalOracle withKernel(String name) {
    if (spec.kind() instanceof TritonCompileKind old) {
      return with(spec.with(new TritonCompileKind(old.target(), old.options(), name)));
    }
    if (spec.kind() instanceof TritonHarnessKind old) {
      return with(spec.with(new TritonHarnessKind(old.command(), name, old.mechanisms())));
    }
    InputErrors.require(name.isEmpty(), "--kernel goes with --triton-compile or --triton-harness");
    return this;
  }

  /** For a Triton harness, with this way alone in place of the first that works. */
  public ExternalOracle withTritonOverride(TritonOverride way) {
    if (!(spec.kind() instanceof TritonHarnessKind old)) {
      throw new InputException("--triton-override goes with --triton-harness");
    }
    List<TritonHarness.Mechanism> only = List.of(TritonHarness.Mechanism.valueOf(way.name()));
    return with(spec.with(new TritonHarnessKind(old.command(), old.kernel(), only)));
  }

  /**
   * With a pool that it shares with other oracles. The pool's folder and slots replace {@link
   * #withScratch} and the slots that {@link Reducer#withJobs} would give.
   *
   * @since 0.2.0
   */
  public ExternalOracle withPool(CallPool shared) {
    return new ExternalOracle(spec, shared.pool);
  }

  /**
   * Whether this is a {@link #pipeline}.
   *
   * @since 0.2.0
   */
  public boolean isPipeline() {
    return spec.kind() instanceof PipelineKind || spec.kind().equals(new RunLinesKind(true));
  }

  /**
   * Calibrates the test on an input, and returns an oracle for that input's failure. It can be
   * called, wrapped, combined with others and given to {@link Reducer#using(Oracle)}. Its calls run
   * one at a time unless it has a {@link #withPool pool}.
   *
   * @throws OracleException if the input does not show a failure
   * @since 0.2.0
   */
  public CalibratedOracle open(Program input)
      throws IOException, InterruptedException, OracleException {
    var model = Views.model(input);
    return new Job(
            RunSpec.of(spec), JavaParts.of(null, pool), Invocation.NONE, model.facts(), () -> false)
        .open(model.source());
  }
}

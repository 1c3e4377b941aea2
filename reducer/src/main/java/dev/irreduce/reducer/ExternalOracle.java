package dev.irreduce.reducer;

import dev.irreduce.oracles.Interesting;
import dev.irreduce.oracles.Signal;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.Tolerance;
import dev.irreduce.oracles.internal.triton.TritonHarness;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.run.TestSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An oracle that is a process. A reduction first runs it on the input and on some probes, to learn
 * how it shows the failure, and then keeps to that failure.
 *
 * <p>It never changes; each {@code with} method gives a new one. Each stands for the option of
 * {@code reduce} that has its name, and errors use the option's.
 */
public final class ExternalOracle {
  final TestSettings settings;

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

  private ExternalOracle(TestSettings settings) {
    this.settings = settings;
  }

  private static ExternalOracle of(TestSettings.Kind kind, String first, List<String> rest) {
    return of(kind, Stream.concat(Stream.of(first), rest.stream()).toList());
  }

  private static ExternalOracle of(TestSettings.Kind kind, List<String> words) {
    return new ExternalOracle(new TestSettings(kind, List.copyOf(words)));
  }

  private ExternalOracle with(Consumer<TestSettings> change) {
    return new ExternalOracle(settings.with(change));
  }

  /** A command line. The candidate's path goes at {@code {}}, or else at the end. */
  public static ExternalOracle command(List<String> words) {
    InputErrors.require(!words.isEmpty(), "the command is empty");
    return of(TestSettings.Kind.COMMAND, words);
  }

  /**
   * A script, looked for in the current folder and then on {@code PATH}. The candidate's path
   * follows its arguments.
   */
  public static ExternalOracle script(String script, List<String> arguments) {
    return of(TestSettings.Kind.SCRIPT, script, arguments);
  }

  /**
   * An opt tool's command line, whose passes are reduced along with the IR. If it names no passes,
   * the input must be a crash reproducer or a dump log that does.
   */
  public static ExternalOracle pipeline(List<String> words) {
    return of(TestSettings.Kind.PIPELINE, words);
  }

  /**
   * Triton's compiler, which needs no GPU.
   *
   * @param target such as {@code sm90}
   * @param options such as {@code num_warps=8}; further values of a key are tried on the result
   */
  public static ExternalOracle tritonCompile(String target, List<String> options) {
    return of(TestSettings.Kind.TRITON_COMPILE, target, options);
  }

  /** A shell command that launches a Triton kernel, which is replaced by the candidate. */
  public static ExternalOracle tritonHarness(String command) {
    return of(TestSettings.Kind.TRITON_HARNESS, List.of(command));
  }

  /** How the exit status says that the failure still shows. */
  public ExternalOracle withInteresting(Interesting rule) {
    return with(copy -> copy.interesting = rule);
  }

  /** With a pattern that the output must contain. */
  public ExternalOracle withMatch(Pattern pattern) {
    return with(copy -> copy.match = pattern);
  }

  /** With the kind of failure that the input must show. */
  public ExternalOracle withSignal(Signal signal) {
    return with(copy -> copy.signal = signal);
  }

  /** With the kinds of edit that it can judge, in place of those that suit the failure. */
  public ExternalOracle withTags(Set<Tag> tags) {
    InputErrors.require(
        !tags.contains(Tag.OBSERVE), "--tags: observe marks probes, which are never kept");
    return with(copy -> copy.tags = Set.copyOf(tags));
  }

  /**
   * As {@code --while}: the failure is that facts of the output, such as {@code spills > 0}, all
   * hold.
   */
  public ExternalOracle withConditions(List<String> conditions, Inspector inspector) {
    return with(
        copy -> {
          copy.conditions = List.copyOf(conditions);
          copy.tooling = inspector.tooling;
        });
  }

  /** With a shell command whose output is right. The failure is any difference from it. */
  public ExternalOracle withReference(String command) {
    return with(copy -> copy.reference = command);
  }

  /** As {@code --rtol}. */
  public ExternalOracle withRelativeTolerance(double tolerance) {
    return with(copy -> copy.tolerance = new Tolerance(tolerance, copy.tolerance.absolute(), true));
  }

  /** As {@code --atol}. */
  public ExternalOracle withAbsoluteTolerance(double tolerance) {
    return with(copy -> copy.tolerance = new Tolerance(copy.tolerance.relative(), tolerance, true));
  }

  /** For each call; by default ten times the first, and at least five seconds. */
  public ExternalOracle withTimeout(Duration timeout) {
    InputErrors.require(timeout.compareTo(Duration.ZERO) > 0, "--timeout must be positive");
    InputErrors.require(timeout.toDays() <= 3650, "--timeout must be at most ten years");
    return with(copy -> copy.timeout = timeout);
  }

  /** With the most resident bytes that a call's processes may hold together. */
  public ExternalOracle withMemoryLimit(long bytes) {
    InputErrors.require(bytes > 0, "--memory-limit must be positive");
    return with(copy -> copy.memoryLimit = bytes);
  }

  /** With a shell command to run after each timeout. */
  public ExternalOracle withCleanup(String command) {
    return with(copy -> copy.cleanup = command);
  }

  /**
   * Whether each call gets a PID namespace of its own where the system allows it, as by default.
   */
  public ExternalOracle withNamespace(boolean namespace) {
    return with(copy -> copy.namespace = namespace);
  }

  /** With a shell command, such as {@code srun}, through which each call runs. */
  public ExternalOracle withLauncher(String command) {
    return with(copy -> copy.launcher = command);
  }

  /** With the folder in which calls get their own; by default {@code TMPDIR}. */
  public ExternalOracle withScratch(Path folder) {
    return with(copy -> copy.scratch = folder);
  }

  /** With the folder against which its relative paths are read; by default the current one. */
  public ExternalOracle withDirectory(Path folder) {
    return with(copy -> copy.directory = folder);
  }

  /**
   * With targets to try the result on. A script finds each in {@code REDUCE_TARGET}, and is reduced
   * on the first.
   */
  public ExternalOracle withTargets(List<String> targets) {
    return with(copy -> copy.targets = List.copyOf(targets));
  }

  /** For Triton, with the kernel to reduce if there are several. */
  public ExternalOracle withKernel(String name) {
    return with(copy -> copy.kernel = name);
  }

  /** For a Triton harness, with this way alone in place of the first that works. */
  public ExternalOracle withTritonOverride(TritonOverride way) {
    return with(copy -> copy.mechanisms = List.of(TritonHarness.Mechanism.valueOf(way.name())));
  }
}

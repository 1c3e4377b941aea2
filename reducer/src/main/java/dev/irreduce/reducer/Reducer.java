package dev.irreduce.reducer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.internal.ablate.AblationRun;
import dev.irreduce.reducer.internal.explain.ExplainRun;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.io.Release;
import dev.irreduce.reducer.internal.judge.Control;
import dev.irreduce.reducer.internal.pass.ForeignPass;
import dev.irreduce.reducer.internal.run.Interrupter;
import dev.irreduce.reducer.internal.run.Invocation;
import dev.irreduce.reducer.internal.run.JavaParts;
import dev.irreduce.reducer.internal.run.Job;
import dev.irreduce.reducer.internal.spec.JavaKind;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.RunSpec;
import dev.irreduce.reducer.internal.spec.RunSpec.Capacity;
import dev.irreduce.reducer.internal.spec.RunSpec.Controls;
import dev.irreduce.reducer.internal.spec.RunSpec.EditChoice;
import dev.irreduce.reducer.internal.spec.RunSpec.Extensions;
import dev.irreduce.reducer.internal.spec.RunSpec.Outputs;
import dev.irreduce.reducer.internal.spec.RunSpec.RunLimits;
import dev.irreduce.reducer.internal.spec.RunSpec.Tuning;
import dev.irreduce.reducer.internal.spec.TestSpec;
import dev.irreduce.reducer.internal.triage.TriageRun;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Shrinks a program while an oracle still finds the failure in it.
 *
 * <pre>{@code
 * String small = Reducer.reduce(text, ir -> ir.contains("math.ctlz"));
 * }</pre>
 *
 * <p>A reducer never changes; each {@code with} method gives a new one. It may run any number of
 * reductions at once, if its oracle, passes and listeners allow that. It prints nothing, and writes
 * no file that was not asked for, apart from the scratch folders of processes.
 *
 * <p>Each setting stands for the option of {@code reduce} that has its name, and error messages
 * name that option. Any method throws {@link InputException} or {@link ParseException} for a file
 * or a setting that cannot be used, and {@link OracleException} if the input does not show the
 * failure.
 */
public final class Reducer {
  static final int MOST_JOBS = 1024;
  private static final Duration LONGEST_TIME = Duration.ofDays(36_500);

  private final RunSpec spec;
  private final JavaParts parts;
  private final Invocation invocation;
  private final Cancellation cancellation;

  private Reducer(RunSpec spec, JavaParts parts, Invocation invocation, Cancellation cancellation) {
    this.spec = spec;
    this.parts = parts;
    this.invocation = invocation;
    this.cancellation = cancellation;
  }

  private static Reducer of(TestSpec test, JavaParts parts) {
    return new Reducer(RunSpec.of(test), parts, Invocation.NONE, new Cancellation());
  }

  /** Reduces a text while a test of it returns true. */
  public static String reduce(String text, Predicate<String> fails)
      throws IOException, InterruptedException, OracleException {
    Reduction result =
        using(Oracle.of(fails))
            .reduce(Program.read("input.mlir", text.getBytes(UTF_8), Facts.bundled()));
    if (result.ending() == Ending.ORACLE_FAILED) {
      throw new OracleException("the test stopped working: " + result.reason());
    }
    if (result.ending() == Ending.INTERRUPTED && Thread.interrupted()) {
      throw new InterruptedException();
    }
    return result.program().text();
  }

  /** With an oracle in this process. An exception that it throws ends the reduction. */
  public static Reducer using(Oracle oracle) {
    return of(TestSpec.of(new JavaKind("", List.of())), JavaParts.of(requireNonNull(oracle), null));
  }

  /** With an oracle that is a process. */
  public static Reducer using(ExternalOracle oracle) {
    return of(oracle.spec, JavaParts.of(null, oracle.pool));
  }

  /**
   * With the oracle of this name that one of its plugins has, as {@code --plugin-oracle}.
   *
   * @since 0.2.0
   */
  public static Reducer usingPluginOracle(String name, List<String> arguments) {
    InputErrors.require(!name.isEmpty(), "no --plugin has an oracle called ''");
    return of(TestSpec.of(new JavaKind(name, List.copyOf(arguments))), JavaParts.of(null, null));
  }

  /**
   * The reducer that a run was started with, ready to {@link #resume} or {@link #verify} it. It has
   * no output and no limit on calls or time. Java objects are not stored, so add any passes,
   * plugins or loader again; plugin jars and facts files are. The test and the jars are code that
   * the folder names, so reopen only folders that you trust.
   *
   * @return empty if the oracle was a program's own, or release 0.1.0 wrote the folder
   * @since 0.2.0
   */
  public static Optional<Reducer> reopen(Evidence run) throws IOException {
    return Job.storedIn(run.folder())
        .map(
            stored -> {
              RunSpec spec =
                  stored
                      .with(RunLimits.NONE)
                      .with(new Outputs(null, stored.outputs().runDir(), false));
              return of(spec.test(), JavaParts.of(null, null))
                  .with(spec)
                  .withPlugins(
                      spec.extensions().pluginJars().stream()
                          .flatMap(jar -> Plugin.load(jar).stream())
                          .toList());
            });
  }

  /**
   * The name and description of each kind of edit that these plugins add or that is built in.
   *
   * @since 0.2.0
   */
  public static Map<String, String> listEdits(List<Plugin> plugins) {
    return using(Oracle.of(text -> true)).withPlugins(plugins).edits();
  }

  /** The version of the library. */
  public static String version() {
    return Release.version();
  }

  private Reducer with(RunSpec other) {
    return new Reducer(other, parts, invocation, cancellation);
  }

  private Reducer with(JavaParts other) {
    return new Reducer(spec, other, invocation, cancellation);
  }

  private Reducer withPlugins(List<Plugin> plugins) {
    Reducer reducer = this;
    for (Plugin plugin : plugins) {
      reducer = reducer.withPlugin(plugin);
    }
    return reducer;
  }

  private static <T> List<T> plus(List<T> list, T item) {
    return Stream.concat(list.stream(), Stream.of(requireNonNull(item))).toList();
  }

  /** With one more kind of edit, which is tried before those that are built in. */
  public Reducer withPass(Pass pass) {
    InputErrors.require(
        pass.name().matches("[a-zA-Z\\d-]+"),
        "a pass is called '" + pass.name() + "', but a name has only letters, digits and hyphens");
    InputErrors.require(
        !edits().containsKey(pass.name()), "two edits are called '" + pass.name() + "'");
    return with(parts.withPasses(plus(parts.passes(), new ForeignPass(pass))));
  }

  /** With a plugin's passes, listeners and facts. */
  public Reducer withPlugin(Plugin plugin) {
    Reducer reducer = with(parts.withPlugins(plus(parts.plugins(), plugin)));
    for (Pass pass : plugin.passes()) {
      reducer = reducer.withPass(pass);
    }
    for (Listener listener : plugin.listeners()) {
      reducer = reducer.withListener(listener);
    }
    return reducer;
  }

  /**
   * With the plugins in a jar. Unlike {@link #withPlugin}, the run folder records this.
   *
   * @since 0.2.0
   */
  public Reducer withPluginJar(Path jar) {
    Extensions old = spec.extensions();
    return with(spec.with(
            new Extensions(old.factFiles(), old.bundledFacts(), plus(old.pluginJars(), jar))))
        .withPlugins(Plugin.load(jar));
  }

  /**
   * With the facts in these files. Unlike a loader's facts, the run folder records them.
   *
   * @param bundled false to use no other facts than those of the files and the plugins
   * @since 0.2.0
   */
  public Reducer withFactFiles(List<Path> files, boolean bundled) {
    return with(
        spec.with(new Extensions(List.copyOf(files), bundled, spec.extensions().pluginJars())));
  }

  /**
   * Its test, unless the oracle is Java code.
   *
   * @since 0.2.0
   */
  public Optional<ExternalOracle> externalOracle() {
    return Optional.of(new ExternalOracle(spec.test(), parts.pool()))
        .filter(test -> test.spec.kind() instanceof ProcessKind);
  }

  /**
   * With this test in place of its oracle, for example to resume a run with another launcher.
   *
   * @since 0.2.0
   */
  public Reducer withExternalOracle(ExternalOracle test) {
    return with(spec.with(test.spec)).with(parts.withPool(test.pool));
  }

  /**
   * With one more control: a shell command that exits with 0 on the input, and must do so on the
   * result. The candidate's path goes at {@code {}}, or else at the end.
   *
   * @since 0.2.0
   */
  public Reducer withMustPass(String command) {
    InputErrors.require(!command.isBlank(), "--must-pass needs a command");
    Controls old = spec.controls();
    return with(spec.with(new Controls(plus(old.mustPass(), command), old.seeksTwin())));
  }

  /**
   * With one more control: a test of the text that is true of the input, and must be true of the
   * result.
   *
   * @param condition completes the sentence "Passes if"
   * @since 0.2.0
   */
  public Reducer withMustPass(String condition, Predicate<String> passes) {
    return withControl(condition, Oracle.of(passes.negate()));
  }

  /**
   * With one more control: an oracle that finds no failure in the input, and must find none in the
   * result. That is the verdict {@code DISAPPEARS}, with an exit status of 0 or none. A run folder
   * cannot hold it, so give it again to {@link #resume} or {@link #verify}.
   *
   * @param condition completes the sentence "Passes if"
   * @since 0.2.0
   */
  public Reducer withControl(String condition, Oracle control) {
    return with(
        parts.withControls(
            plus(
                parts.controls(), Control.of(requireNonNull(condition), requireNonNull(control)))));
  }

  /**
   * Without the search for a control that is otherwise made when none is given.
   *
   * @since 0.2.0
   */
  public Reducer withNoTwin() {
    return with(spec.with(new Controls(spec.controls().mustPass(), false)));
  }

  /** With a way to stop its reductions. Interrupting their threads does the same. */
  public Reducer withCancellation(Cancellation other) {
    return new Reducer(spec, parts, invocation, requireNonNull(other));
  }

  /** With one more listener. */
  public Reducer withListener(Listener listener) {
    return with(parts.withListeners(plus(parts.listeners(), listener)));
  }

  /** With a receiver of the lines that {@code --json} prints before {@link Reduction#json}. */
  public Reducer withJsonEvents(Consumer<String> lines) {
    return with(parts.withEvents(requireNonNull(lines)));
  }

  /** With this way to read files, and its facts. A {@link Program} brings its own. */
  public Reducer withLoader(Loader loader) {
    return with(parts.withLoading(loader.settings));
  }

  /** With only these of the {@link #edits}; none means all. */
  public Reducer withOnlyEdits(List<String> names) {
    EditChoice old = spec.edits();
    return with(
        spec.with(
            new EditChoice(List.copyOf(names), old.skipped(), old.keep(), old.keepSignature())));
  }

  /** Without these of the {@link #edits}. */
  public Reducer withSkippedEdits(List<String> names) {
    EditChoice old = spec.edits();
    return with(
        spec.with(new EditChoice(old.only(), List.copyOf(names), old.keep(), old.keepSignature())));
  }

  /** With patterns for ops that must stay, by their name or own text. */
  public Reducer withKeep(List<Pattern> patterns) {
    EditChoice old = spec.edits();
    return with(
        spec.with(
            new EditChoice(old.only(), old.skipped(), List.copyOf(patterns), old.keepSignature())));
  }

  /** Whether public functions keep their names, arguments and results. */
  public Reducer withKeepSignature(boolean keep) {
    EditChoice old = spec.edits();
    return with(spec.with(new EditChoice(old.only(), old.skipped(), old.keep(), keep)));
  }

  /** With an opt tool, or {@code triton}, for exact types and clean-ups. */
  public Reducer withOpt(String tool) {
    Tuning old = spec.tuning();
    return with(spec.with(new Tuning(requireNonNull(tool), old.findsOpt(), old.minRate())));
  }

  /** Without the help of an opt tool, even if the test starts with one. */
  public Reducer withNoOpt() {
    Tuning old = spec.tuning();
    return with(spec.with(new Tuning(old.opt(), false, old.minRate())));
  }

  /** With the share of its rate at which a flaky failure must still show; by default 0.33. */
  public Reducer withMinRate(double share) {
    InputErrors.require(share >= 0 && share <= 1, "--min-rate must be from 0 to 1");
    Tuning old = spec.tuning();
    return with(spec.with(new Tuning(old.opt(), old.findsOpt(), share)));
  }

  /**
   * With up to so many calls at once, on other threads. The result is the same. By default there
   * are up to four for an opt tool or Triton's compiler, and one for any other test.
   */
  public Reducer withJobs(int jobs) {
    InputErrors.require(jobs >= 1 && jobs <= MOST_JOBS, "--jobs must be from 1 to " + MOST_JOBS);
    Capacity old = spec.capacity();
    return with(spec.with(new Capacity(jobs, old.maxDisk(), old.retryFor())));
  }

  /** With a limit on the candidates of each reduction. */
  public Reducer withMaxCalls(int calls) {
    InputErrors.require(calls >= 0, "--max-calls must not be negative");
    return with(spec.with(new RunLimits(calls, spec.limits().maxTime())));
  }

  /** With a limit on the time of each reduction. The oracle then runs on another thread. */
  public Reducer withMaxTime(Duration time) {
    InputErrors.require(!time.isNegative(), "--max-time must not be negative");
    Duration limit = Collections.min(List.of(time, LONGEST_TIME));
    return with(spec.with(new RunLimits(spec.limits().maxCalls(), limit)));
  }

  /**
   * With the time to wait for an oracle that stops working. By default only a process is waited
   * for.
   */
  public Reducer withRetryFor(Duration time) {
    InputErrors.require(!time.isNegative(), "--retry-for must not be negative");
    Capacity old = spec.capacity();
    return with(spec.with(new Capacity(old.givenJobs(), old.maxDisk(), time)));
  }

  /** With the bytes of evidence beyond which large steps are kept as a hash; by default 2 GiB. */
  public Reducer withMaxDisk(long bytes) {
    InputErrors.require(bytes >= 0, "--max-disk must not be negative");
    Capacity old = spec.capacity();
    return with(spec.with(new Capacity(old.givenJobs(), bytes, old.retryFor())));
  }

  /** With a file that always holds the best result so far. */
  public Reducer withOutput(Path file) {
    Outputs old = spec.outputs();
    return with(spec.with(new Outputs(requireNonNull(file), old.runDir(), old.besideInput())));
  }

  /**
   * With a new or empty folder for the {@link Evidence}. Unless an output is named, the result goes
   * there too.
   */
  public Reducer withRunDir(Path folder) {
    Outputs old = spec.outputs();
    return with(spec.with(new Outputs(old.output(), requireNonNull(folder), old.besideInput())));
  }

  /** With an output and a run folder beside the input, unless others are named. */
  public Reducer withDefaultFiles() {
    Outputs old = spec.outputs();
    return with(spec.with(new Outputs(old.output(), old.runDir(), true)));
  }

  /**
   * With the command line of {@code reduce} that it stands for, which goes into the run folder. A
   * later reduction of the same input, with the same test and options, then goes on with that run
   * instead of refusing its folder.
   *
   * @param options any text that differs if a setting that decides the result does
   */
  public Reducer withCommandLine(List<String> arguments, String options) {
    return new Reducer(spec, parts, new Invocation(List.copyOf(arguments), options), cancellation);
  }

  /** The name and description of each kind of edit. */
  public Map<String, String> edits() {
    return parts.edits();
  }

  /**
   * Reduces a program. If the thread is interrupted, this returns the best so far with the thread's
   * flag set.
   */
  public Reduction reduce(Program program)
      throws IOException, InterruptedException, OracleException {
    var model = Views.model(program);
    return reduction(model.facts(), job -> job.reduceText(model.source()));
  }

  /** Reduces the IR in a file, which is never changed. */
  public Reduction reduce(Path file) throws IOException, InterruptedException, OracleException {
    return reduction(
        facts(), job -> job.reduceFile(new Input(Input.read(file), Optional.of(file))));
  }

  /** Reduces the IR in a stream, as if it were a file of the given name. */
  public Reduction reduce(String name, InputStream stream)
      throws IOException, InterruptedException, OracleException {
    return reduction(
        facts(), job -> job.reduceFile(new Input(Input.read(name, stream), Optional.empty())));
  }

  /** Reduces the kernel that an {@link ExternalOracle#tritonHarness} compiles by itself. */
  public Reduction reduceKernel() throws IOException, InterruptedException, OracleException {
    return reduction(facts(), Job::reduceKernel);
  }

  /**
   * Goes on with a run, without repeating its calls. The oracle must be the one that it began with.
   * Unless the folder records this very test, one call on the best step checks that.
   */
  public Reduction resume(Evidence run) throws IOException, InterruptedException, OracleException {
    return reduction(facts(), job -> job.resume(run.folder()));
  }

  /**
   * Checks a run as {@link Evidence#verify} does, and runs the oracle on each step that leads to
   * the result. It then makes the checks of an ending: an empty module does not fail, the controls
   * pass, and the files of the test are unchanged.
   */
  public Verification verify(Evidence run)
      throws IOException, InterruptedException, OracleException {
    return run(facts(), job -> job.verify(run.folder(), false));
  }

  /** Like {@link #verify}, but runs the oracle on the result alone. */
  public Verification verifyLast(Evidence run)
      throws IOException, InterruptedException, OracleException {
    return run(facts(), job -> job.verify(run.folder(), true));
  }

  /**
   * Changes one thing at a time in a run's result, and asks the oracle about each variant. The
   * variants and the conditions that they show are added to the run's folder and its reports. A run
   * that has been explained gives the same answer again, without a call.
   *
   * @since 0.2.0
   */
  public Explanation explain(Evidence run)
      throws IOException, InterruptedException, OracleException {
    return explain(run, Explanation.DEFAULT_CALLS);
  }

  /**
   * Like {@link #explain(Evidence)}, with another limit on the calls. A higher one than before runs
   * only the variants that are new.
   *
   * @since 0.2.0
   */
  public Explanation explain(Evidence run, int maxCalls)
      throws IOException, InterruptedException, OracleException {
    InputErrors.require(
        maxCalls >= ExplainRun.LEAST_CALLS,
        "--max-calls must be at least " + ExplainRun.LEAST_CALLS);
    return run(facts(), job -> ExplainRun.run(job, run.folder(), maxCalls));
  }

  /**
   * Runs a manifest's variants with this reducer's oracle. It always writes an output and a run
   * folder, beside the manifest unless others are named.
   *
   * @param from the id of the variant to lead the chain to, if that is kept; empty for the smallest
   */
  public AblationResult ablate(Manifest manifest, String from)
      throws IOException, InterruptedException, OracleException {
    return run(facts(), job -> AblationRun.run(job, manifest.file, from));
  }

  /**
   * Runs the test on many files, groups those that fail by bug, and reduces one of each group. The
   * folder of {@link #withRunDir}, by default {@code NAME.triage}, remembers the bugs for the next
   * triage. {@link #withMaxTime} is for the whole, and {@link #withMaxCalls} for each reduction.
   *
   * @param places folders, which are searched at any depth, or files
   * @param recheck whether to run the kept reproducers even if no tool seems to have changed
   * @throws OracleException if the test could run on none of the new files
   * @since 0.2.0
   */
  public TriageResult triage(List<Path> places, boolean recheck)
      throws IOException, InterruptedException, OracleException {
    return run(facts(), job -> TriageRun.run(job, List.copyOf(places), recheck));
  }

  private Facts facts() {
    return parts.loading().facts();
  }

  @FunctionalInterface
  private interface Work<T> {
    T on(Job job) throws IOException, InterruptedException, OracleException;
  }

  private Reduction reduction(Facts facts, Work<Reduction> work)
      throws IOException, InterruptedException, OracleException {
    return run(
        facts,
        job -> {
          Reduction result = work.on(job);
          if (result.ending() == Ending.INTERRUPTED) {
            // The search cleared the thread's interrupt flag, so set it again for the caller. If a
            // Cancellation caused it, closing the Interrupter clears it once more.
            Thread.currentThread().interrupt();
          }
          return result;
        });
  }

  private <T> T run(Facts facts, Work<T> work)
      throws IOException, InterruptedException, OracleException {
    Interrupter interrupter = new Interrupter();
    cancellation.watch(interrupter);
    try (interrupter) {
      return work.on(new Job(spec, parts, invocation, facts, interrupter::hasFired));
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } finally {
      cancellation.forget(interrupter);
    }
  }
}

package dev.irreduce.reducer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Oracle;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.io.Release;
import dev.irreduce.reducer.internal.pass.ForeignPass;
import dev.irreduce.reducer.internal.run.Interrupter;
import dev.irreduce.reducer.internal.run.Job;
import dev.irreduce.reducer.internal.run.Settings;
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
 * <p>Each setting stands for the option of {@code reduce} that has its name, and errors use the
 * option's. Any method throws {@link InputException} or {@link ParseException} for a file or a
 * setting that cannot be used, and {@link OracleException} if the input does not show the failure.
 */
public final class Reducer {
  private static final int MOST_JOBS = 1024;
  private static final Duration LONGEST_TIME = Duration.ofDays(36_500);

  private final Settings settings;
  private final Cancellation cancellation;

  private Reducer(Settings settings, Cancellation cancellation) {
    this.settings = settings;
    this.cancellation = cancellation;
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
    return new Reducer(new Settings(), new Cancellation())
        .with(copy -> copy.oracle = requireNonNull(oracle));
  }

  /** With an oracle that is a process. */
  public static Reducer using(ExternalOracle oracle) {
    return new Reducer(new Settings(), new Cancellation())
        .with(copy -> copy.test = oracle.settings);
  }

  /** The version of the library. */
  public static String version() {
    return Release.version();
  }

  private Reducer with(Consumer<Settings> change) {
    return new Reducer(settings.with(change), cancellation);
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
    return with(copy -> copy.passes = plus(copy.passes, new ForeignPass(pass)));
  }

  /** With a plugin's passes, listeners and facts. */
  public Reducer withPlugin(Plugin plugin) {
    Reducer reducer = with(copy -> copy.plugins = plus(copy.plugins, plugin));
    for (Pass pass : plugin.passes()) {
      reducer = reducer.withPass(pass);
    }
    for (Listener listener : plugin.listeners()) {
      reducer = reducer.withListener(listener);
    }
    return reducer;
  }

  /** With a way to stop its reductions. Interrupting their threads does the same. */
  public Reducer withCancellation(Cancellation other) {
    return new Reducer(settings, requireNonNull(other));
  }

  /** With one more listener. */
  public Reducer withListener(Listener listener) {
    return with(copy -> copy.listeners = plus(copy.listeners, listener));
  }

  /** With a receiver of the lines that {@code --json} prints before {@link Reduction#json}. */
  public Reducer withJsonEvents(Consumer<String> lines) {
    return with(copy -> copy.events = requireNonNull(lines));
  }

  /** With this way to read files, and its facts. A {@link Program} brings its own. */
  public Reducer withLoader(Loader loader) {
    return with(copy -> copy.loading = loader.settings);
  }

  /** With only these of the {@link #edits}; none means all. */
  public Reducer withOnlyEdits(List<String> names) {
    return with(copy -> copy.only = List.copyOf(names));
  }

  /** Without these of the {@link #edits}. */
  public Reducer withSkippedEdits(List<String> names) {
    return with(copy -> copy.skipped = List.copyOf(names));
  }

  /** With patterns for ops that must stay, by their name or own text. */
  public Reducer withKeep(List<Pattern> patterns) {
    return with(copy -> copy.keep = List.copyOf(patterns));
  }

  /** Whether public functions keep their names, arguments and results. */
  public Reducer withKeepSignature(boolean keep) {
    return with(copy -> copy.keepSignature = keep);
  }

  /** With an opt tool, or {@code triton}, for exact types and clean-ups. */
  public Reducer withOpt(String tool) {
    return with(copy -> copy.opt = requireNonNull(tool));
  }

  /** Without the help of an opt tool, even if the test starts with one. */
  public Reducer withNoOpt() {
    return with(copy -> copy.findsOpt = false);
  }

  /** With the share of its rate at which a flaky failure must still show; by default 0.33. */
  public Reducer withMinRate(double share) {
    InputErrors.require(share >= 0 && share <= 1, "--min-rate must be from 0 to 1");
    return with(copy -> copy.leastRate = share);
  }

  /** With up to so many calls at once, on other threads. The result is the same. */
  public Reducer withJobs(int jobs) {
    InputErrors.require(jobs >= 1 && jobs <= MOST_JOBS, "--jobs must be from 1 to " + MOST_JOBS);
    return with(copy -> copy.jobs = jobs);
  }

  /** With a limit on the candidates of each reduction. */
  public Reducer withMaxCalls(int calls) {
    InputErrors.require(calls >= 0, "--max-calls must not be negative");
    return with(copy -> copy.maxCalls = calls);
  }

  /** With a limit on the time of each reduction. The oracle then runs on another thread. */
  public Reducer withMaxTime(Duration time) {
    InputErrors.require(!time.isNegative(), "--max-time must not be negative");
    return with(copy -> copy.maxTime = Collections.min(List.of(time, LONGEST_TIME)));
  }

  /**
   * With the time to wait for an oracle that stops working. By default only a process is waited
   * for.
   */
  public Reducer withRetryFor(Duration time) {
    InputErrors.require(!time.isNegative(), "--retry-for must not be negative");
    return with(copy -> copy.retryFor = time);
  }

  /** With the bytes of evidence beyond which large steps are kept as a hash; by default 2 GiB. */
  public Reducer withMaxDisk(long bytes) {
    InputErrors.require(bytes >= 0, "--max-disk must not be negative");
    return with(copy -> copy.maxDisk = bytes);
  }

  /** With a file that always holds the best result so far. */
  public Reducer withOutput(Path file) {
    return with(copy -> copy.output = requireNonNull(file));
  }

  /**
   * With a new or empty folder for the {@link Evidence}. Unless an output is named, the result goes
   * there too.
   */
  public Reducer withRunDir(Path folder) {
    return with(copy -> copy.evidence = requireNonNull(folder));
  }

  /** With an output and a run folder beside the input, unless others are named. */
  public Reducer withDefaultFiles() {
    return with(copy -> copy.defaultFiles = true);
  }

  /**
   * With the command line of {@code reduce} that it stands for, which goes into the evidence. Then
   * {@code reduce resume} and {@code reduce verify} work on the run, and a reduction of the same
   * input with the same test and options goes on with the run that its folder holds.
   *
   * @param options any text that differs if a setting that decides the result does
   */
  public Reducer withCommandLine(List<String> arguments, String options) {
    return with(
        copy -> {
          copy.arguments = List.copyOf(arguments);
          copy.options = options;
        });
  }

  /** The name and description of each kind of edit. */
  public Map<String, String> edits() {
    return settings.edits();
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
   * Goes on with a run, without repeating its calls. The oracle must be the one that it began with,
   * which one call on the best step checks.
   */
  public Reduction resume(Evidence run) throws IOException, InterruptedException, OracleException {
    return reduction(facts(), job -> job.resume(run.folder()));
  }

  /**
   * Checks a run as {@link Evidence#verify} does, and runs the oracle on each step that leads to
   * the result.
   */
  public Verification verify(Evidence run)
      throws IOException, InterruptedException, OracleException {
    return run(facts(), job -> job.verify(run.folder(), false));
  }

  /** Likewise, but runs the oracle on the result alone. */
  public Verification verifyLast(Evidence run)
      throws IOException, InterruptedException, OracleException {
    return run(facts(), job -> job.verify(run.folder(), true));
  }

  /**
   * Runs a manifest's variants with this reducer's oracle. It always writes an output and a run
   * folder, beside the manifest unless others are named.
   *
   * @param from the id of the variant to lead the chain to, if that is kept; empty for the smallest
   */
  public AblationResult ablate(Manifest manifest, String from)
      throws IOException, InterruptedException, OracleException {
    return run(facts(), job -> job.ablate(manifest.file, from));
  }

  private Facts facts() {
    return settings.loading.facts();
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
            // The search took the interrupt. If it was a cancellation's, that takes it back again.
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
      return work.on(new Job(settings, facts, interrupter::hasFired));
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } finally {
      cancellation.forget(interrupter);
    }
  }
}

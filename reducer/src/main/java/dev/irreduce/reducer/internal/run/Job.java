package dev.irreduce.reducer.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.CalibratedOracle;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.SandboxPool;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.InputException;
import dev.irreduce.reducer.Plugin;
import dev.irreduce.reducer.Reduction;
import dev.irreduce.reducer.Verification;
import dev.irreduce.reducer.internal.evidence.Audit;
import dev.irreduce.reducer.internal.evidence.Relocation;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.RunFolder;
import dev.irreduce.reducer.internal.evidence.RunHeader;
import dev.irreduce.reducer.internal.input.Bytecode;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.input.InputConverter;
import dev.irreduce.reducer.internal.input.LoadSettings;
import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.io.ResultFile;
import dev.irreduce.reducer.internal.spec.JavaKind;
import dev.irreduce.reducer.internal.spec.JobCount;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.RunSpec;
import dev.irreduce.reducer.internal.spec.StoredSpec;
import dev.irreduce.reducer.internal.spec.TestOracles;
import dev.irreduce.reducer.internal.spec.TestSpec;
import dev.irreduce.reducer.internal.triton.TritonCompileKind;
import dev.irreduce.reducer.internal.triton.TritonHarnessKind;
import dev.irreduce.reducer.internal.triton.TritonLaunchKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call of a reducer, such as a reduction, a resume or an ablation. It gets the input ready and
 * hands it to a {@link Driver}.
 */
public final class Job {
  /** Every kind of test, so that a stored spec can be read. */
  private static final List<Class<?>> KINDS =
      List.of(
          CommandKind.class,
          ScriptKind.class,
          PipelineKind.class,
          TritonCompileKind.class,
          TritonHarnessKind.class,
          TritonLaunchKind.class,
          JavaKind.class);

  public final RunSpec spec;
  public final JavaParts parts;
  final Invocation invocation;
  public final Notices notices;
  public final FactTable facts;

  /** Whether the user has cancelled. An oracle or a listener may have swallowed the interrupt. */
  final BooleanSupplier cancelled;

  /** How often this job and its parts have asked an oracle in Java. */
  public final AtomicInteger callsInJava;

  /** See {@link OracleSettings#patience}. Only the parts of a job have one. */
  final @Nullable Duration patience;

  private final long started = System.nanoTime();

  /** The spec's files, and then the plugins, add their facts to those that are {@code known}. */
  public Job(
      RunSpec spec,
      JavaParts parts,
      Invocation invocation,
      Facts known,
      BooleanSupplier cancelled) {
    this.spec = spec;
    this.parts = parts;
    this.invocation = invocation;
    this.cancelled = cancelled;
    callsInJava = new AtomicInteger();
    patience = null;
    if (spec.outputs().runDir() != null || spec.outputs().besideInput()) {
      RunFolder.prepareInBackground();
    }
    notices = new Notices(parts);
    Facts all = spec.extensions().factsAfter(known);
    for (Plugin plugin : parts.plugins()) {
      all = plugin.facts(all);
    }
    facts = Views.table(all);
    validate();
  }

  private Job(Job whole, RunSpec spec, SandboxPool pool, Duration patience) {
    this.spec = spec;
    this.patience = patience;
    parts = whole.parts.withPool(pool).withListeners(List.of()).withEvents(null);
    invocation = Invocation.NONE;
    notices = new Notices(parts);
    facts = whole.facts;
    cancelled = whole.cancelled;
    callsInJava = whole.callsInJava;
  }

  /** A job that does a part of this one, such as one reduction of many. Nobody listens to it. */
  public Job part(RunSpec other, SandboxPool pool, Duration patience) {
    return new Job(this, other, pool, patience);
  }

  /** A file's IR, and the job's test with what the file adds to it. */
  public record Prepared(Input input, TestSpec test) {}

  /** Converts a file's bytes, and completes the test. */
  public Prepared prepare(Input file) throws IOException, InterruptedException {
    LogSelection log = new LogSelection(this);
    Input input = log.named(file.through(intake().picking(log::pick)));
    return new Prepared(input, log.testFor(input));
  }

  /** Refuses what is wrong whatever the input is. */
  private void validate() {
    Set<String> known = parts.edits().keySet();
    Stream.concat(spec.edits().only().stream(), spec.edits().skipped().stream())
        .forEach(
            name ->
                InputErrors.require(
                    known.contains(name), "no edit is called '" + name + "'; see --list-edits"));
    InputErrors.require(
        spec.tuning().opt() == null || spec.tuning().findsOpt(),
        "give either --opt or --no-opt, not both");
    spec.test().validate();
  }

  /**
   * The spec that a run stored, if it holds the test. If the folder that the run was started in is
   * gone, its files are looked for in the current one.
   */
  public static Optional<RunSpec> storedIn(Path folder) throws IOException {
    RunHeader header = RunHeader.read(folder);
    Path origin = header.directory();
    try {
      return header
          .spec()
          .filter(StoredSpec::holdsTest)
          .map(
              stored ->
                  Files.isDirectory(origin)
                      ? stored
                      : new StoredSpec(
                          new Relocation(origin, Path.of("").toAbsolutePath())
                              .applyTo(stored.json())))
          .map(stored -> stored.read(KINDS));
    } catch (IllegalArgumentException e) {
      throw new InputException(
          folder + ": the 'spec' in its run.json is damaged, or needs a newer reduce");
    }
  }

  /** Reduces the IR in a file's bytes. */
  public Reduction reduceFile(Input file)
      throws IOException, InterruptedException, OracleException {
    Prepared prepared = prepare(file);
    return reduce(prepared.test(), Optional.of(prepared.input()));
  }

  /** Reduces a text as it is. Its name may be that of the file which it was loaded from. */
  public Reduction reduceText(Source text)
      throws IOException, InterruptedException, OracleException {
    Path output = spec.outputs().output();
    if (output != null) {
      DurableFiles.requireSpares(output, List.of(Path.of(text.name())));
    }
    LogSelection log = new LogSelection(this);
    Input input = inputOf(log, text);
    return reduce(log.testFor(input), Optional.of(input));
  }

  /** Reduces the kernel that the test compiles by itself. */
  public Reduction reduceKernel() throws IOException, InterruptedException, OracleException {
    InputErrors.require(
        spec.test().kind().launchesKernel(), "only a Triton harness brings its own input");
    return reduce(spec.test(), Optional.empty());
  }

  /** Calibrates the test on a text, for a caller who wants verdicts and no search. */
  public CalibratedOracle open(Source text)
      throws IOException, InterruptedException, OracleException {
    LogSelection log = new LogSelection(this);
    Input input = inputOf(log, text);
    Driver driver =
        new Driver(this, log.testFor(input), Optional.of(input), ProcessKind.Occasion.VERDICTS);
    try {
      Calibrated oracle = driver.provider.calibrate(driver.program, Recording.none()).oracle();
      return new OpenOracle(oracle, driver.program.source().bytes(), driver::close);
    } catch (OracleException | InterruptedException | RuntimeException e) {
      driver.close();
      throw e;
    }
  }

  private Input inputOf(LogSelection log, Source text) {
    return new Input(
        spec.test().kind() instanceof PipelineKind ? log.pick(text) : text, Optional.empty());
  }

  /** Reduces an input that is ready. It is empty if the test supplies it. */
  public Reduction reduce(TestSpec test, Optional<Input> input)
      throws IOException, InterruptedException, OracleException {
    ProcessKind.Occasion occasion = new ProcessKind.Occasion(Optional.of(spec), Optional.empty());
    try (Driver driver = new Driver(this, test, input, occasion)) {
      RunSpec.Outputs outputs = spec.outputs();
      Path beside = driver.provider.input().defaultOutput();
      Optional<Path> output =
          Optional.ofNullable(outputs.output())
              .or(() -> Optional.of(beside).filter(path -> outputs.besideInput()));
      if (output.isPresent()) {
        Destinations.checkOutput(driver.provider, output.orElseThrow());
      }
      for (Problem problem : driver.program.problems(1)) {
        notices.warn(
            problem + "\nThe input is malformed; going on, in case that is what the failure needs");
      }
      if (outputs.runDir() == null && !outputs.besideInput()) {
        try (ResultFile result =
            output.isPresent() ? ResultFile.claim(output.orElseThrow()) : null) {
          return driver.run(
              new OutputFiles(output, Optional.empty(), Optional.ofNullable(result)), null, false);
        }
      }
      Path result =
          output.orElseGet(() -> requireNonNull(outputs.runDir()).resolve(beside.getFileName()));
      try (RunFolder folder = Destinations.runFolder(driver, result)) {
        return driver.runIn(folder, result, false);
      }
    }
  }

  public Reduction resume(Path folder) throws IOException, InterruptedException, OracleException {
    Run run = Run.read(folder);
    ResumeChecks.requireSameInput(run);
    Path output = requireNonNullElse(spec.outputs().output(), run.output());
    try (Driver driver = reopenUnchanged(run)) {
      Destinations.checkOutput(driver.provider, output);
      // A test that has moved may have left behind a file that it needs.
      boolean known =
          run.header().relocation().isEmpty()
              && ResumeChecks.isRecordedTest(run.header(), driver.spec, invocation);
      try (RunFolder open = RunFolder.open(folder, output, spec.capacity().maxDisk())) {
        return driver.runIn(open, output, !known);
      }
    }
  }

  public Verification verify(Path folder, boolean lastAlone)
      throws IOException, InterruptedException, OracleException {
    Audit chain = Audit.ofChain(folder);
    if (chain.faultyStep().isPresent()) {
      return chain;
    }
    Run run = Run.read(folder).upTo(chain.steps());
    try (Driver driver = reopen(run)) {
      Optional<String> change = ResumeChecks.ofOracle(run, driver.describe());
      change.ifPresent(notices::warn);
      TestOracles oracles = driver.oraclesOf(run);
      Audit steps = Audit.rerun(run, oracles.oracle(), lastAlone, notices::note);
      // Release 0.1.0 only warned of a changed test, and its folders must still verify.
      return steps.faultyStep().isPresent()
          ? steps
          : steps.withEnding(run, oracles, change.filter(any -> run.header().spec().isPresent()));
    }
  }

  /** Sets up the test of an earlier run, which must not have changed since. */
  public Driver reopenUnchanged(Run run) throws IOException, InterruptedException, OracleException {
    Driver driver = reopen(run);
    try {
      ResumeChecks.requireSameOracle(run, driver.describe());
      return driver;
    } catch (IOException | RuntimeException e) {
      driver.close();
      throw e;
    }
  }

  /** Sets the test up for an earlier run's copy of the input. */
  private Driver reopen(Run run) throws IOException, InterruptedException, OracleException {
    RunHeader header = run.header();
    header
        .relocation()
        .ifPresent(
            move -> notices.note("the files of " + move.from() + " are taken from " + move.to()));
    TestSpec test = spec.test();
    // A command may name the input's path to mean the candidate, so that path moves with the test.
    Path directory = test.site().directory().toAbsolutePath();
    Optional<Path> file =
        header
            .input()
            .file()
            .map(
                path ->
                    path.startsWith(header.directory()) && test.kind() instanceof ProcessKind
                        ? directory.resolve(header.directory().relativize(path))
                        : path);
    // A pipeline's passes may have come from the input's file, which the run does not keep.
    return new Driver(
        this,
        test.kind() instanceof PipelineKind
            ? test.with(new PipelineKind(header.test().words()))
            : test,
        Optional.of(new Input(Source.of(header.input().name(), run.input()), file)),
        new ProcessKind.Occasion(Optional.empty(), Optional.of(run.folder())));
  }

  /** How to read files. Bytecode is printed by the opt tool, or else by a test that is one. */
  public InputConverter intake() {
    LoadSettings loading = parts.loading();
    RunSpec.Tuning tuning = spec.tuning();
    List<String> command =
        spec.test().kind().commandLine().filter(words -> tuning.findsOpt()).orElse(null);
    return new InputConverter(
        loading.asIs(),
        new Bytecode(tuning.opt() != null ? tuning.opt() : loading.opt(), command),
        facts,
        loading.notes().andThen(notices::note),
        UnaryOperator.identity());
  }

  /** The opt tool that the user named, if any. */
  Optional<OptTool> namedOpt(Sandbox sandbox) {
    String name = spec.tuning().opt();
    try {
      return name == null ? Optional.empty() : Optional.of(Triton.optTool(name, sandbox));
    } catch (OracleException missing) {
      throw new InputException("--opt " + missing.getMessage());
    }
  }

  /** What remains of the time limit. */
  public Optional<Duration> timeLeft() {
    return Optional.ofNullable(spec.limits().maxTime())
        .map(limit -> limit.minusNanos(System.nanoTime() - started));
  }

  /** A user's Java code is not run on other threads unasked, and a shared pool has its own size. */
  int jobsFor(TestSpec test, Optional<Input> input) {
    return parts.controls().isEmpty() && parts.plugins().isEmpty() && parts.pool() == null
        ? JobCount.of(spec.with(test), input)
        : spec.capacity().jobs();
  }
}

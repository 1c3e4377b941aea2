package dev.irreduce.reducer.internal.triton.replay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import dev.irreduce.oracles.internal.triton.TritonReplay;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.DurableFiles;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.io.Json;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.RunSpec;
import dev.irreduce.reducer.internal.spec.TestOracles;
import dev.irreduce.reducer.internal.spec.TestSpec;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Sets up the test that replays one launch of a harness, if the harness shows a miscompile. It owns
 * the processes that launch kernels.
 */
public final class ReplaySetup implements ProcessKind.Calibrator {
  private final ProcessKind.Context context;

  /** The options that name the test. */
  private final String shown;

  private final boolean hasGpu;
  private final Optional<Program> input;
  private @Nullable Running running;
  private @Nullable Miscompile miscompile;

  /** The processes, which are set up as one script was. */
  private record Running(CapturedLaunch.Script script, TritonReplay python, GpuLauncher launcher) {}

  private ReplaySetup(ProcessKind.Context context, String shown, boolean hasGpu) {
    this.context = context;
    this.shown = shown;
    this.hasGpu = hasGpu;
    input = context.input().map(given -> Program.read(given.source(), context.facts()));
  }

  /**
   * Captures the harness's launches and says whose fault its failure is. An earlier run goes on
   * with the launch that it has kept.
   *
   * @param kernel the name of the only kernel to look at, or empty
   * @param byOverride whether the user has chosen how to override the kernel
   * @return empty if the harness itself must be the test
   */
  public static Optional<ProcessKind.Started> start(
      ProcessKind.Context context, String command, String kernel, boolean byOverride)
      throws IOException, OracleException, InterruptedException {
    ReplaySetup setup =
        new ReplaySetup(context, "--triton-harness " + ShellWords.quote(command), true);
    Optional<ProcessKind.Started> started = Optional.empty();
    try {
      if (context.occasion().earlierRun().isPresent()) {
        started = setup.reopen(context.occasion().earlierRun().orElseThrow());
      } else if (context.occasion().reduction().isPresent() && !context.sandbox().isRemote()) {
        started = setup.begin(command, kernel, setup.reasonToKeepHarness(byOverride));
      }
      return started;
    } finally {
      if (started.isEmpty()) {
        setup.stop();
      }
    }
  }

  /**
   * Sets up the same test for a given launch, with the {@link InterpretingLauncher} for a GPU.
   *
   * @param target such as {@code sm90}
   */
  public static ProcessKind.Started startWithoutGpu(
      ProcessKind.Context context, String target, Path launchFile)
      throws IOException, OracleException, InterruptedException {
    ReplaySetup setup =
        new ReplaySetup(
            context,
            "--triton-compile " + target + " --launch " + ShellWords.quote(launchFile.toString()),
            false);
    ProcessKind.Started started = null;
    try {
      Optional<Path> earlier = context.occasion().earlierRun();
      started =
          earlier.isPresent()
              ? setup.reopen(earlier.orElseThrow()).orElseThrow()
              : setup.beginWithoutGpu(target, KernelLaunch.read(launchFile));
      return started;
    } finally {
      if (started == null) {
        setup.stop();
      }
    }
  }

  private ProcessKind.Started beginWithoutGpu(String target, KernelLaunch launch)
      throws IOException, OracleException, InterruptedException {
    Program kernel = input.orElseThrow();
    InputErrors.require(
        !Diagnosis.isGpuIr(kernel), kernel.source().name() + ": --launch needs TTIR, not TTGIR");

    KernelLaunch fitted = KernelLaunch.isMarked(kernel) ? launch.fitTo(kernel) : launch;
    CapturedLaunch.Script script =
        CapturedLaunch.Script.plain(KernelLaunch.kernelName(kernel), target);
    Diagnosis.Found found =
        new InterpretingLauncher(launcher(script)).diagnose(kernel, fitted, script);
    context.notes().accept(found.miscompile().findings().describe());
    return started(found);
  }

  private Optional<ProcessKind.Started> reopen(Path folder)
      throws IOException, OracleException, InterruptedException {
    Input first = context.input().orElseThrow();
    if (!first.source().raw().startsWith(Miscompile.HEADING)) {
      return Optional.empty();
    }
    Optional<Miscompile> kept =
        Miscompile.in(folder).filter(found -> first.source().raw().startsWith(found.heading()));
    InputErrors.require(
        kept.isPresent(), folder + ": its folder 'launch' is missing, or has been altered");
    return Optional.of(started(first, kept.orElseThrow()));
  }

  /** What the user has asked for that only the harness can give. */
  private Optional<String> reasonToKeepHarness(boolean byOverride) {
    RunSpec spec = context.occasion().reduction().orElseThrow();
    TestSpec test = context.test();
    if (input.filter(Diagnosis::isGpuIr).isPresent()) {
      return Optional.of("the input is TTGIR");
    } else if (String.valueOf(spec.outputs().output()).endsWith(".ttgir")) {
      return Optional.of("the output is to be TTGIR");
    }
    boolean aboutHarness =
        byOverride
            || test.criteria().spellsOutRule()
            || test.criteria().tags() != null
            || test.reference().command() != null
            || !test.conditions().all().isEmpty()
            || !spec.controls().mustPass().isEmpty();
    return Optional.of("the options say how to run or judge the harness")
        .filter(why -> aboutHarness);
  }

  private Optional<ProcessKind.Started> begin(
      String command, String kernel, Optional<String> keepsHarness)
      throws IOException, OracleException, InterruptedException {
    Path capture = Files.createDirectory(context.sandbox().scratch("capture"));
    boolean passed =
        TritonReplay.capture(
                context.sandbox(),
                command,
                capture,
                KernelLaunch.MAX_BYTES,
                context.test().limits())
            .succeeded();
    List<CapturedLaunch> launches = chosen(CapturedLaunch.allIn(capture), kernel, input);
    Path refused = capture.resolve("refused");
    boolean failsToCompile = !passed && Files.exists(capture.resolve("compiling"));
    if (failsToCompile || (launches.isEmpty() && !Files.exists(refused))) {
      refuseUnderInterpret(
          "the harness " + (failsToCompile ? "fails to compile a" : "launches no") + " kernel");
      return Optional.empty();
    }
    Diagnosis diagnosis = new Diagnosis(context.facts(), input, this::launcher);
    if (passed && input.filter(Diagnosis::isGpuIr).isPresent()) {
      diagnosis.doubt("the script fails only with the input, and TTGIR is not replayed");
    }
    if (Files.exists(refused)) {
      Files.readAllLines(refused).forEach(diagnosis::doubt);
    }
    Optional<Diagnosis.Found> found = diagnosis.search(launches);
    FileUtils.deleteQuietly(capture.toFile());
    String verdict =
        found.map(it -> it.miscompile().findings().describe()).orElse(diagnosis.verdict());
    if (found.isEmpty()) {
      refuseUnderInterpret(verdict);
    }
    context.notes().accept(verdict);
    if (found.isEmpty() || keepsHarness.isPresent()) {
      refuseUnderInterpret("the launch cannot be replayed, as " + keepsHarness.orElse(""));
      context
          .notes()
          .accept(
              keepsHarness.map(why -> "as " + why + ", ").orElse("")
                  + "the harness stays the test, and its fixed reference can judge few edits");
      return Optional.empty();
    }
    return Optional.of(started(found.orElseThrow()));
  }

  /** With {@code --interpret} the user wants a replay or nothing. */
  private void refuseUnderInterpret(String why) throws OracleException {
    if (context.test().reference().interpreter()) {
      throw new OracleException(
          why + "\nWithout --interpret, the harness itself would be the test.");
    }
  }

  /** The launches of the kernel that is named, or that the input holds. */
  private static List<CapturedLaunch> chosen(
      List<CapturedLaunch> all, String kernel, Optional<Program> input) {
    List<String> names =
        kernel.isEmpty()
            ? input.stream()
                .flatMap(program -> program.ops().stream())
                .flatMap(op -> op.symbol().stream())
                .toList()
            : List.of(kernel);
    return all.stream()
        .filter(launch -> names.isEmpty() || names.contains(launch.script().kernel()))
        .toList();
  }

  private ProcessKind.Started started(Diagnosis.Found found)
      throws IOException, OracleException, InterruptedException {
    Source text = found.kernel().source();
    byte[] headed = (found.miscompile().heading() + text.raw()).getBytes(ISO_8859_1);
    return started(
        new Input(Source.of(text.name(), headed), context.input().flatMap(Input::file)),
        found.miscompile());
  }

  private ProcessKind.Started started(Input input, Miscompile found)
      throws IOException, OracleException, InterruptedException {
    miscompile = found;
    launcher(found.findings().script());
    TritonReplay python = requireNonNull(running).python();
    TestCommand command = python.command().shownAs(shown);
    return new ProcessKind.Started(input, command, Map.of(), python.versions(), this::stop)
        .calibratedBy(this);
  }

  @Override
  public TestOracles calibrate(Sandbox sandbox, Program input, OracleSettings settings)
      throws OracleException, InterruptedException {
    Launcher launcher = requireNonNull(running).launcher();
    return new ReplayOracle(
            hasGpu ? launcher : new InterpretingLauncher(launcher),
            requireNonNull(miscompile),
            input)
        .withControl();
  }

  private Launcher launcher(CapturedLaunch.Script script)
      throws IOException, OracleException, InterruptedException {
    if (running == null || !running.script().equals(script)) {
      stop();
      TritonReplay python =
          TritonReplay.start(
              context.sandbox(), script.python(), Json.pretty(script), context.test().limits());
      running = new Running(script, python, new GpuLauncher(python, context.sandbox()));
    }
    return running.launcher();
  }

  private void stop() {
    if (running != null) {
      running.python().close();
      running = null;
    }
  }

  @Override
  public void saveIn(Path runFolder) throws IOException {
    requireNonNull(miscompile).saveIn(runFolder);
  }

  /** Writes repro.py with as little data as still shows the failure in a new process. */
  @Override
  public String conclude(Program result, Path runFolder) throws IOException, InterruptedException {
    Miscompile found = requireNonNull(miscompile);
    Running processes = requireNonNull(running);
    // A GPU may admit only one process at a time.
    stop();
    Program kernel = KernelLaunch.unmark(result);
    Subject full = Subject.of(kernel, found.launch().fitTo(result));
    Path folder = Files.createDirectories(runFolder.resolve("repro"));
    Path script = folder.resolve("repro.py");
    String unconfirmed = "";
    for (Subject subject : List.of(Subject.of(kernel, full.expected().trimmedLaunch()), full)) {
      FileUtils.cleanDirectory(folder.toFile());
      DurableFiles.replace(script, ReproScript.of(subject, found.findings()));
      DurableFiles.replace(folder.resolve(CapturedLaunch.KERNEL), kernel.source().bytes());
      subject.launch().write(folder.resolve(CapturedLaunch.LAUNCH));
      if (!hasGpu) {
        return "To file:  " + script + " (not confirmed, as that needs a GPU)\n";
      }
      ToolRunner.Result run = processes.python().runAfresh(script.toAbsolutePath());
      if (run.status() == 1 && run.stdout().lines().anyMatch(line -> line.startsWith("FAIL: "))) {
        unconfirmed = "";
        break;
      }
      unconfirmed = run.transcript();
    }
    if (!unconfirmed.isEmpty()) {
      context
          .notes()
          .accept("repro.py does not show the failure in a new process:\n" + unconfirmed);
    }
    return "To file:  %s (%s in a new process)\nLaunches: %d\n"
        .formatted(
            script,
            unconfirmed.isEmpty() ? "confirmed" : "NOT confirmed",
            processes.launcher().launches());
  }
}

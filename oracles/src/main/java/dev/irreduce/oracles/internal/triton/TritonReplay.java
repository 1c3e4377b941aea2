package dev.irreduce.oracles.internal.triton;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.Calibration;
import dev.irreduce.oracles.internal.oracle.CallLimits;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/**
 * The Python processes that record a script's kernel launches, and that compile and launch
 * candidates without the script. triton_capture.py and triton_replay.py say how they work.
 */
public final class TritonReplay implements AutoCloseable {
  /** The exit status of {@link #launch} after a fault on the GPU. */
  public static final int FAULT = 70;

  /** The exit status of {@link #launch} if the kernel did not end. */
  public static final int HANG = 71;

  private static final String LAUNCHER = "triton_launch.py";
  private static final String MODULE = "triton_replay";
  private static final Duration SCRIPT_TIMEOUT = Duration.ofMinutes(30);
  private static final Duration CALL_TIMEOUT = Duration.ofMinutes(2);

  /** On top of the user's timeout, since Python itself must be the one to notice a hang. */
  private static final Duration GRACE = Duration.ofSeconds(30);

  private final Sandbox sandbox;
  private final String python;
  private final CallLimits limits;
  private final Triton triton;
  private final Thread holder;

  private TritonReplay(Sandbox sandbox, String python, CallLimits limits, Triton triton)
      throws OracleException {
    this.sandbox = sandbox;
    this.python = python;
    this.limits = limits;
    this.triton = triton;
    Sandbox.Call serve = Sandbox.Call.of(triton.call(MODULE, List.of("serve")), null);
    holder =
        new Thread(
            () -> {
              try {
                sandbox.run(serve, Calibration.EMPTY);
              } catch (InterruptedException closed) {
                Thread.currentThread().interrupt();
              }
            },
            "GPU holder");
    holder.setDaemon(true);
  }

  /**
   * Runs a shell command once, in a new process, and records its launches in a folder.
   *
   * @param mostBytes the limit on the tensors of one launch
   */
  public static ToolRunner.Result capture(
      Sandbox sandbox, String command, Path folder, long mostBytes, CallLimits limits)
      throws IOException, InterruptedException {
    ToolRunner shell = new ToolRunner(sandbox);
    Path hook = shell.folder("capture-hook");
    Files.writeString(hook.resolve("sitecustomize.py"), source("triton_capture.py"));
    Files.writeString(hook.resolve(LAUNCHER), source(LAUNCHER));
    String modules = requireNonNullElse(System.getenv("PYTHONPATH"), "");
    return shell.run(
        List.of(
            "env",
            "PYTHONPATH=" + hook + (modules.isEmpty() ? "" : File.pathSeparator + modules),
            "REDUCE_CAPTURE=" + folder,
            "REDUCE_CAPTURE_BYTES=" + mostBytes,
            "TRITON_CACHE_DIR=" + hook.resolve("cache"),
            // torch.compile must compile in the script's own process, and launch through Triton.
            "TORCHINDUCTOR_CACHE_DIR=" + hook.resolve("inductor"),
            "TORCHINDUCTOR_COMPILE_THREADS=1",
            "TORCHINDUCTOR_USE_STATIC_CUDA_LAUNCHER=0",
            "/bin/sh",
            "-c",
            command.replace(TestCommand.PLACEHOLDER, "")),
        requireNonNullElse(limits.timeout(), SCRIPT_TIMEOUT).plus(GRACE));
  }

  /**
   * Starts the processes.
   *
   * @param recorded the Python that ran the script
   * @param script the {@code script.json} of a captured launch
   */
  public static TritonReplay start(
      Sandbox sandbox, String recorded, byte[] script, CallLimits limits)
      throws IOException, OracleException, InterruptedException {
    Files.write(sandbox.scratch("script.json"), script);
    for (String name : List.of(LAUNCHER, MODULE + ".py")) {
      Files.writeString(sandbox.scratch(name), source(name));
    }
    // A run that has moved to another machine finds its Python as --triton-compile does.
    String python = Files.isExecutable(Path.of(recorded)) ? recorded : Triton.interpreter();
    TritonReplay replay =
        new TritonReplay(sandbox, python, limits, Triton.start(sandbox, python, MODULE));
    replay.holder.start();
    try {
      while (replay.holder.isAlive() && !Files.exists(sandbox.scratch("gpu-ready"))) {
        Thread.sleep(10);
      }
    } catch (InterruptedException e) {
      replay.close();
      throw e;
    }
    return replay;
  }

  /** The Python code that compiles and launches a kernel, for a script that stands alone. */
  public static String launcherSource() throws IOException {
    return source(LAUNCHER);
  }

  private static String source(String name) throws IOException {
    try (InputStream in = requireNonNull(TritonReplay.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  public Map<String, String> versions() throws IOException, OracleException {
    return Triton.versions(sandbox);
  }

  /** The command of a call, to describe the test by. */
  public TestCommand command() throws OracleException {
    return triton.call(MODULE, List.of("run"));
  }

  /**
   * Compiles TTIR and launches it. With exit status 0, the files of the launch's storages hold what
   * the kernel left.
   *
   * @param patience how long the kernel may run
   */
  public Execution launch(byte[] text, Path launchFile, Duration patience)
      throws OracleException, InterruptedException {
    return call(text, "run", launchFile.toString(), Double.toString(patience.toMillis() / 1e3));
  }

  /** Prints the names of the passes that make TTGIR with a launch's options, one to a line. */
  public Execution passes(byte[] text, Path launchFile)
      throws OracleException, InterruptedException {
    return call(text, "passes", launchFile.toString());
  }

  /** Prints the IR after so many of those passes. */
  public Execution lower(byte[] text, Path launchFile, int passes)
      throws OracleException, InterruptedException {
    return call(text, "ttgir", launchFile.toString(), Integer.toString(passes));
  }

  private Execution call(byte[] text, String... arguments)
      throws OracleException, InterruptedException {
    return sandbox.run(
        Sandbox.Call.of(
                triton.call(MODULE, List.of(arguments)),
                requireNonNullElse(limits.timeout(), CALL_TIMEOUT).plus(GRACE))
            .limited(limits.memory()),
        Submission.probe(text));
  }

  /** Runs a Python file in a new process. */
  public ToolRunner.Result runAfresh(Path file) throws InterruptedException {
    String cache = "TRITON_CACHE_DIR=" + sandbox.scratch("fresh-cache");
    return new ToolRunner(sandbox)
        .run(List.of("env", cache, python, "-B", file.toString()), CALL_TIMEOUT);
  }

  /** Ends the processes. Another Triton process can then be started in the same sandbox. */
  @Override
  public void close() {
    holder.interrupt();
    triton.close();
    for (String name : List.of("ready", "socket", "gpu-ready", "gpu-socket")) {
      FileUtils.deleteQuietly(sandbox.scratch(name).toFile());
    }
  }
}

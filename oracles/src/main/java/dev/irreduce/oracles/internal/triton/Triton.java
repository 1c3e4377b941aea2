package dev.irreduce.oracles.internal.triton;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.oracle.Calibration;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.ShellWords;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.tool.OptTool;
import dev.irreduce.oracles.internal.tool.ToolRunner;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes tests that use Triton's Python package. Importing it is slow, so one server process does
 * that once and forks for each call.
 */
public final class Triton implements AutoCloseable {
  /**
   * The value of {@code --opt} that selects the Python binding, as Triton ships no opt executable.
   */
  public static final String OPT = "triton";

  private static final Duration START_TIMEOUT = Duration.ofMinutes(5);

  /** The versions before 3.4, which lack the settings and the stages that the scripts use. */
  private static final Pattern TOO_OLD = Pattern.compile("([0-2]\\.|3\\.[0-3]\\b).*");

  private static final List<String> SCRIPTS =
      List.of("triton_server.py", "triton_compile.py", "triton_harness.py");

  private final Sandbox sandbox;
  private final String python;
  private final Thread server;
  private final CompletableFuture<Execution> ended = new CompletableFuture<>();

  private Triton(Sandbox sandbox, String python, TestCommand start) {
    this.sandbox = sandbox;
    this.python = python;
    server =
        new Thread(
            () -> {
              try {
                ended.complete(
                    sandbox.run(
                        Sandbox.Call.of(start, null).in(Sandbox.Place.CALLERS), Calibration.EMPTY));
              } catch (InterruptedException closed) {
                ended.cancel(false);
              }
            },
            "triton server");
    server.setDaemon(true);
  }

  /** Starts a process that has imported Triton, from {@code TRITON_PYTHON} or {@code python3}. */
  public static Triton start(Sandbox sandbox) throws OracleException, InterruptedException {
    return start(sandbox, interpreter(), "triton");
  }

  static Triton start(Sandbox sandbox, String python, String modules)
      throws OracleException, InterruptedException {
    for (String script : SCRIPTS) {
      script(sandbox, script);
    }
    Path main = script(sandbox, SCRIPTS.get(0));
    Triton triton =
        new Triton(
            sandbox,
            python,
            TestCommand.command(
                List.of(python, "-B", main.toString(), modules),
                Optional.empty(),
                sandbox.directory()));
    if (sandbox.isRemote()) {
      return triton;
    }
    triton.server.start();
    long deadline = System.nanoTime() + START_TIMEOUT.toNanos();
    while (!Files.exists(main.resolveSibling("ready"))) {
      Execution failure = triton.ended.getNow(null);
      if (failure != null || System.nanoTime() > deadline) {
        triton.close();
        throw new OracleException(
            "could not compile at all, which says nothing about the input: Triton did not start.\n"
                + (failure == null ? "" : failure.transcript() + "\n")
                + "Set TRITON_PYTHON to a Python that has Triton.");
      }
      Thread.sleep(20);
    }
    String version = versions(sandbox).getOrDefault("triton", "");
    if (TOO_OLD.matcher(version).matches()) {
      triton.close();
      throw new OracleException(
          python + " has Triton " + version + ", and reduce needs Triton 3.4 or later");
    }
    return triton;
  }

  /** The Python that has Triton. */
  public static String interpreter() {
    return requireNonNullElse(System.getenv("TRITON_PYTHON"), "python3");
  }

  /** Unpacks one of the Python scripts that ship with this class. */
  private static Path script(Sandbox sandbox, String name) throws OracleException {
    Path file = sandbox.scratch(name);
    try (InputStream in = requireNonNull(Triton.class.getResourceAsStream(name), name)) {
      return Files.exists(file) ? file : Files.write(file, in.readAllBytes());
    } catch (IOException e) {
      throw new OracleException("cannot write " + file + ": " + e.getMessage());
    }
  }

  /** The tool that {@code --opt} names: an executable, or Triton's binding for {@link #OPT}. */
  public static OptTool optTool(String name, Sandbox sandbox) throws OracleException {
    return name.equals(OPT)
        ? OptTool.startedBy(
            name, List.of(interpreter(), script(sandbox, "triton_opt.py").toString()), sandbox)
        : OptTool.named(name, sandbox);
  }

  /** The version of Triton, if it has been started in this sandbox. */
  public static Map<String, String> versions(Sandbox sandbox) throws OracleException {
    Path ready = sandbox.scratch("ready");
    String version;
    try {
      version = Files.exists(ready) ? Files.readString(ready) : "";
    } catch (IOException e) {
      throw new OracleException("cannot read " + ready + ": " + e.getMessage());
    }
    return version.isEmpty() ? Map.of() : Map.of("triton", version);
  }

  /** The target that a module or a pipeline states, such as {@code sm90} or {@code gfx942}. */
  public static Optional<String> targetOf(String text) {
    return Pattern.compile("[\"=](cuda:\\d+|hip:gfx\\w+)")
        .matcher(text)
        .results()
        .findFirst()
        .map(match -> targetName(match.group(1)));
  }

  /** Turns {@code sm_90a} and {@code cuda:90} into {@code sm90}, and drops {@code hip:}. */
  public static String targetName(String target) {
    return target.replaceAll("^(?:sm_?|cuda:)(\\d+)a?$", "sm$1").replaceFirst("^hip:", "");
  }

  public static boolean isTritonIr(String text) {
    return text.contains("tt.func");
  }

  /** Whether a file of this name and text is TTGIR; if not, it is TTIR. */
  public static boolean isGpuIr(String fileName, String text) {
    return fileName.endsWith(".ttgir")
        || (!fileName.endsWith(".ttir") && text.contains("ttg.num-warps"));
  }

  /**
   * A test that compiles the candidate to a binary, with no GPU.
   *
   * @param stage the first to run: {@code ttir}, {@code ttgir}, {@code gluon} or {@code llir}
   * @param target such as {@code sm90}
   * @param options such as {@code num_warps=8}; one that names the stage is only shown
   */
  public TestCommand compile(String stage, String target, List<String> options)
      throws OracleException {
    String label =
        "--triton-compile "
            + target
            + options.stream()
                .map(option -> " --triton-option " + ShellWords.quote(option))
                .collect(joining());
    Stream<String> tritons = options.stream().filter(option -> !option.startsWith("stage="));
    return call("triton_compile", Stream.concat(Stream.of(stage, target), tritons).toList())
        .shownAs(label);
  }

  /**
   * The same test, for which exit status 0 is never the failure. Calibration learns that from an
   * empty module which exits 0 too. Triton itself would crash on one, so it is not given to Triton.
   */
  public static TestCommand cleanAtZero(TestCommand test) {
    return test.with("REDUCE_ZERO_IS_CLEAN", "1");
  }

  /** A {@link #compile} test that also prints its MLIR and PTX, each after a line that says so. */
  public static TestCommand printing(TestCommand compile) {
    return compile.with("REDUCE_PRINT_STAGES", "1");
  }

  /**
   * Runs a command so that each kernel that it launches is compiled afresh, and dumped in a folder.
   */
  public static ToolRunner.Result dump(ToolRunner shell, List<String> command, Path folder)
      throws IOException, InterruptedException {
    Stream<String> settings =
        Stream.of(
            "env",
            "TRITON_ALWAYS_COMPILE=1",
            "TRITON_KERNEL_DUMP=1",
            "TRITON_DUMP_DIR=" + folder.toAbsolutePath(),
            "TRITON_CACHE_DIR=" + shell.folder("cache"));
    return shell.run(Stream.concat(settings, command.stream()).toList(), Duration.ofDays(365));
  }

  /** The ptxas that Triton would use, or any other. */
  public static Optional<Path> ptxas(ToolRunner shell) {
    Optional<Path> python = shell.find(interpreter());
    Function<String, Stream<String>> besidePython =
        path -> python.stream().map(file -> file.resolveSibling(path).toString());
    return Stream.of(
            Stream.ofNullable(System.getenv("TRITON_PTXAS_PATH")),
            IntStream.range(9, 30)
                .mapToObj(
                    minor ->
                        "../lib/python3."
                            + minor
                            + "/site-packages/triton/backends/nvidia/bin/ptxas")
                .flatMap(besidePython),
            Stream.of("ptxas"),
            besidePython.apply("ptxas"),
            Stream.of(
                requireNonNullElse(System.getenv("CUDA_HOME"), "/usr/local/cuda") + "/bin/ptxas"))
        .flatMap(names -> names)
        .flatMap(name -> shell.find(name).stream())
        .findFirst();
  }

  /** A command that runs a helper module's {@code main} on the candidate and these arguments. */
  TestCommand call(String module, List<String> arguments) throws OracleException {
    // The arguments travel encoded, so that braces in them are not taken for the placeholder.
    Stream<String> encoded =
        arguments.stream()
            .map(argument -> "=" + Base64.getEncoder().encodeToString(argument.getBytes(UTF_8)));
    // Another node cannot reach this one's warm process, so there each call starts afresh.
    Stream<String> script =
        sandbox.isRemote()
            ? Stream.of(
                "-B",
                script(sandbox, SCRIPTS.get(0)).toString(),
                "--once",
                sandbox.directory().toString())
            : Stream.of("-S", "-E", script(sandbox, "triton_call.py").toString());
    return TestCommand.command(
        Stream.of(Stream.of(python), script, Stream.of(module, TestCommand.PLACEHOLDER), encoded)
            .flatMap(words -> words)
            .toList(),
        Optional.empty(),
        sandbox.directory());
  }

  @Override
  public void close() {
    server.interrupt();
    try {
      server.join(TimeUnit.SECONDS.toMillis(5));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

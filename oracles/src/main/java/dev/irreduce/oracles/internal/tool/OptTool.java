package dev.irreduce.oracles.internal.tool;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.failure.Diagnostics;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.Launch;
import dev.irreduce.oracles.internal.process.Runner;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * A tool that reads MLIR and prints it, used as a helper: for exact types and its own clean-ups.
 */
public final class OptTool {
  /** The name that selects Triton's Python binding, since Triton ships no opt executable. */
  public static final String TRITON = "triton";

  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final Duration BYTECODE_TIMEOUT = Duration.ofMinutes(10);
  private static final String UNREGISTERED = "-allow-unregistered-dialect";
  private static final Pattern READING_FLAG =
      Pattern.compile(
          "--?(allow-unregistered-dialect|split-input-file|load-dialect-plugin=.*|irdl-file=.*)");
  private static final int OUTPUT_LIMIT = 256 << 20;

  private final Sandbox bench;
  private final String name;
  private final List<String> flags;

  /**
   * A clean-up may run into the very hang that is being reduced, so its time follows that of a
   * print.
   */
  private volatile Duration patience = TIMEOUT;

  /** What the tool can be asked for. */
  public enum Action {
    /** Parse, verify and print in custom syntax. */
    PRINT(),
    PRINT_GENERIC("--mlir-print-op-generic"),
    CANONICALIZE("--canonicalize"),
    CSE("--cse"),
    INLINE("--inline"),
    SYMBOL_DCE("--symbol-dce"),
    VERSION("--version");

    private final String flag;

    Action() {
      this("");
    }

    Action(String flag) {
      this.flag = flag;
    }
  }

  private OptTool(Sandbox bench, String name, List<String> flags) {
    this.bench = bench;
    this.name = name;
    this.flags = flags;
  }

  /** The tool of this name or path, or {@link #TRITON}. */
  public static OptTool named(String name, Sandbox bench) throws OracleException {
    OptTool tool = new OptTool(bench, name, List.of());
    tool.command(Action.PRINT);
    return tool;
  }

  /** The tool that a command starts with, going by its name, with the flags it needs to read IR. */
  public static Optional<OptTool> of(TestCommand test, Sandbox bench) {
    List<String> flags = test.words().stream().filter(READING_FLAG.asMatchPredicate()).toList();
    return Optional.of(test.program())
        .filter(program -> String.valueOf(program.getFileName()).matches(".*-opt(-\\d+)?"))
        .map(program -> new OptTool(bench, program.toString(), flags));
  }

  public String name() {
    return name;
  }

  /** What the tool says of its version, on one line. */
  public String version() throws InterruptedException {
    return execute(Action.VERSION, new byte[0], TIMEOUT)
        .stdout()
        .lines()
        .filter(line -> line.contains("version"))
        .findFirst()
        .orElse("unknown")
        .strip();
  }

  /** The tool's output, or empty if it failed. */
  public Optional<String> run(Action action, byte[] text) throws InterruptedException {
    Execution run = execute(action, text, patience);
    if (action == Action.PRINT_GENERIC) {
      patience = run.time().multipliedBy(10).plusSeconds(3);
    }
    boolean whole =
        run.ending() == Execution.Ending.EXITED
            && run.status() == 0
            && run.stdout().length() < OUTPUT_LIMIT;
    return whole ? Optional.of(run.stdout().stripTrailing() + "\n") : Optional.empty();
  }

  /**
   * Prints bytecode as text, with its locations.
   *
   * @return a file that lasts as long as the workbench
   * @throws OracleException if the tool cannot, with what it said
   */
  public Path disassemble(byte[] bytecode) throws OracleException, InterruptedException {
    if (name.equals(TRITON)) {
      throw new OracleException("Triton's binding cannot print it; name an opt executable");
    }
    Path text = bench.scratch("printed.mlir");
    List<String> words = new ArrayList<>(start());
    if (words.stream().noneMatch(word -> word.endsWith(UNREGISTERED))) {
      words.add("-" + UNREGISTERED);
    }
    words.addAll(List.of("--mlir-print-debuginfo", "-o", text.toString()));
    Execution run =
        bench.run(
            Sandbox.Call.of(TestCommand.command(words, Optional.empty()), BYTECODE_TIMEOUT),
            Submission.probe(bytecode));
    if (run.ending() != Execution.Ending.EXITED || run.status() != 0 || !Files.exists(text)) {
      throw new OracleException(name + " did not print it as text\n" + run.transcript());
    }
    return text;
  }

  /** An {@link Verdict#INVALID} outcome if the tool rejects the text, otherwise empty. */
  public Optional<Outcome> reject(byte[] text) throws InterruptedException {
    return reject(text, TIMEOUT);
  }

  public Optional<Outcome> reject(byte[] text, Duration timeout) throws InterruptedException {
    Execution run = execute(Action.PRINT, text, timeout);
    if (run.couldNotRun() || run.status() == 0) {
      return Optional.empty();
    }
    return Optional.of(
        new Outcome(
            Verdict.INVALID,
            "rejected by " + name,
            Diagnostics.in(run.stderr(), bench.fileName()),
            OptionalInt.of(run.status()),
            run.time()));
  }

  private Execution execute(Action action, byte[] text, Duration timeout)
      throws InterruptedException {
    try {
      return bench.run(
          Sandbox.Call.of(command(action), timeout).keeping(OUTPUT_LIMIT), Submission.probe(text));
    } catch (OracleException gone) {
      return Runner.notStarted(
          new Launch(List.of(name), Path.of(""), Map.of(), Path.of(""), null, 0, 0),
          String.valueOf(gone.getMessage()));
    }
  }

  private List<String> start() throws OracleException {
    List<String> words =
        new ArrayList<>(
            name.equals(TRITON)
                ? List.of(Python.interpreter(), bench.script("triton_opt.py").toString())
                : List.of(name));
    words.addAll(flags);
    return words;
  }

  private TestCommand command(Action action) throws OracleException {
    List<String> words = new ArrayList<>(start());
    if (!action.flag.isEmpty()) {
      words.add(action.flag);
    }
    return TestCommand.command(words, Optional.empty());
  }
}

package dev.irreduce.oracles;

import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.Launch;
import dev.irreduce.oracles.internal.process.Runner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A tool that reads MLIR and prints it, used as a helper: for exact types and its own clean-ups.
 */
public final class OptTool {
  /** The name that selects Triton's Python binding, since Triton ships no opt executable. */
  public static final String TRITON = "triton";

  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final int OUTPUT_LIMIT = 256 << 20;

  private final Workbench bench;
  private final String name;

  /** What the tool can be asked for. */
  public enum Action {
    /** Parse, verify and print in custom syntax. */
    PRINT(),
    PRINT_GENERIC("--mlir-print-op-generic"),
    CANONICALIZE("--canonicalize"),
    CSE("--cse"),
    INLINE("--inline"),
    SYMBOL_DCE("--symbol-dce");

    private final String flag;

    Action() {
      this("");
    }

    Action(String flag) {
      this.flag = flag;
    }
  }

  private OptTool(Workbench bench, String name) {
    this.bench = bench;
    this.name = name;
  }

  /** The tool of this name or path, or {@link #TRITON}. */
  public static OptTool named(String name, Workbench bench) throws OracleException {
    OptTool tool = new OptTool(bench, name);
    tool.command(Action.PRINT);
    return tool;
  }

  /** Whether a command's program is, going by its name, such a tool. */
  public static boolean isOptTool(Path program) {
    return String.valueOf(program.getFileName()).matches(".*-opt(-\\d+)?");
  }

  public String name() {
    return name;
  }

  /** The tool's output, or empty if it failed. */
  public Optional<String> run(Action action, byte[] text) throws InterruptedException {
    Execution run = execute(action, text, TIMEOUT);
    boolean whole =
        run.ending() == Execution.Ending.EXITED
            && run.status() == 0
            && run.stdout().length() < OUTPUT_LIMIT;
    return whole ? Optional.of(run.stdout().stripTrailing() + "\n") : Optional.empty();
  }

  /** An {@link Verdict#INVALID} outcome if the tool rejects the text, otherwise empty. */
  public Optional<Outcome> reject(byte[] text) throws InterruptedException {
    return reject(text, TIMEOUT);
  }

  Optional<Outcome> reject(byte[] text, Duration timeout) throws InterruptedException {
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
          Workbench.Call.of(command(action), timeout).keeping(OUTPUT_LIMIT),
          new Candidate(text, Tag.OBSERVE, Candidate.NO_EXPECTATION, true));
    } catch (OracleException gone) {
      return Runner.notStarted(
          new Launch(List.of(name), Path.of(""), Map.of(), Path.of(""), null, 0, 0),
          String.valueOf(gone.getMessage()));
    }
  }

  private TestCommand command(Action action) throws OracleException {
    List<String> words =
        new ArrayList<>(
            name.equals(TRITON)
                ? List.of(Python.interpreter(), bench.script("triton_opt.py").toString())
                : List.of(name));
    if (!action.flag.isEmpty()) {
      words.add(action.flag);
    }
    return TestCommand.command(words, Optional.empty());
  }
}

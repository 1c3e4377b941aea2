package dev.irreduce.oracles.internal.tool;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Verdict;
import dev.irreduce.oracles.internal.failure.Diagnostics;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.process.Launch;
import dev.irreduce.oracles.internal.process.Programs;
import dev.irreduce.oracles.internal.process.Runner;
import dev.irreduce.oracles.internal.sandbox.Recording;
import dev.irreduce.oracles.internal.sandbox.Sandbox;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A tool that reads MLIR and prints it, used as a helper: for exact types and its own clean-ups.
 */
public final class OptTool {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final Duration BYTECODE_TIMEOUT = Duration.ofMinutes(10);
  private static final String UNREGISTERED = "-allow-unregistered-dialect";
  private static final Pattern READING_FLAG =
      Pattern.compile(
          "--?(allow-unregistered-dialect|split-input-file|load-dialect-plugin=.*|irdl-file=.*)");
  private static final Pattern DIALECT = Pattern.compile("= \"?([a-z]\\w{0,40})\\.");
  private static final int SEARCHED_FOR_DIALECTS = 1 << 18;
  private static final int OUTPUT_LIMIT = 256 << 20;

  private final Sandbox sandbox;
  private final String name;

  /** The words before an action's flag. */
  private final List<String> start;

  /**
   * The timeout of a clean-up, which may run into the very hang that is being reduced. It is set
   * from the time that printing the program took.
   */
  private volatile Duration cleanupTimeout = TIMEOUT;

  /** The texts that {@link #screen} has seen the tool accept, so that it is not asked again. */
  private final Set<String> screened = ConcurrentHashMap.newKeySet();

  /** What the tool can be asked for. */
  public enum Action {
    /** Parse, verify and print in custom syntax. */
    PRINT(),
    PRINT_GENERIC("--mlir-print-op-generic"),
    CANONICALIZE("--canonicalize"),
    CSE("--cse"),
    INLINE("--inline"),
    SYMBOL_DCE("--symbol-dce"),
    SPLIT("--split-input-file"),
    VERSION("--version");

    private final String flag;

    Action() {
      this("");
    }

    Action(String flag) {
      this.flag = flag;
    }
  }

  private OptTool(Sandbox sandbox, String name, List<String> start) {
    this.sandbox = sandbox;
    this.name = name;
    this.start = start;
  }

  /** The executable of this name or path. */
  public static OptTool named(String name, Sandbox sandbox) throws OracleException {
    return startedBy(name, List.of(name), sandbox);
  }

  /** A tool that these words start, such as a script that stands in for an opt executable. */
  public static OptTool startedBy(String name, List<String> start, Sandbox sandbox)
      throws OracleException {
    OptTool tool = new OptTool(sandbox, name, start);
    tool.command(Action.PRINT);
    return tool;
  }

  /** The tool that a command starts with, going by its name, with the flags it needs to read IR. */
  public static Optional<OptTool> of(TestCommand test, Sandbox sandbox) {
    Stream<String> flags = test.words().stream().filter(READING_FLAG.asMatchPredicate());
    List<String> start = Stream.concat(Stream.of(test.program().toString()), flags).toList();
    return Optional.of(test.program())
        .filter(Programs::isOptTool)
        .map(program -> new OptTool(sandbox, program.toString(), start));
  }

  /**
   * The opt tool in the folder of a command's program that is named like the program or like a
   * dialect in the text: {@code iree-opt} beside {@code iree-compile}, and {@code fir-opt} beside
   * {@code tco} if the text has {@code fir} ops.
   */
  public static Optional<OptTool> beside(TestCommand test, String text, Sandbox sandbox) {
    Path program = test.program().toAbsolutePath();
    String own = String.valueOf(program.getFileName());
    Stream<String> dialects =
        DIALECT
            .matcher(text)
            .region(0, Math.min(text.length(), SEARCHED_FOR_DIALECTS))
            .results()
            .map(found -> found.group(1) + "-opt");
    return Stream.concat(
            Stream.of(own.replaceFirst("-(?:compile|translate)(-\\d+)?$", "-opt$1")), dialects)
        .distinct()
        .filter(name -> !name.equals(own))
        .map(program::resolveSibling)
        .filter(tool -> Files.isRegularFile(tool) && Files.isExecutable(tool))
        .findFirst()
        .map(tool -> new OptTool(sandbox, tool.toString(), List.of(tool.toString())));
  }

  /** Which of these programs the tool accepts, by position. It is asked about all at once. */
  public List<Integer> accepted(List<String> questions) throws InterruptedException {
    StringJoiner file = new StringJoiner("// -----\n");
    for (int i = 0; i < questions.size(); i++) {
      file.add(questions.get(i) + "\nmodule @question" + i + " {}\n");
    }
    // The tool prints the chunks that are valid, and goes on after one that is not.
    String printed =
        execute(Action.SPLIT, file.toString().getBytes(StandardCharsets.ISO_8859_1), TIMEOUT)
            .stdout();
    return IntStream.range(0, questions.size())
        .filter(i -> printed.contains("module @question" + i + " "))
        .boxed()
        .toList();
  }

  /**
   * Whether the tool accepts each of these whole files, asked in one call. If one crashes the tool,
   * it counts as rejected and the list ends with it. The list is empty if the tool cannot split its
   * input.
   */
  public List<Boolean> screen(List<String> texts) throws InterruptedException {
    // Two chunks follow each text: one that the tool prints, and one that it complains of. So both
    // streams can be cut into what was said of each text. Both are needed, as some parsers reject a
    // text in silence, and a crash loses the end of what was printed.
    String marker = "reduce_end_of_text";
    String markers = "module @" + marker + " {}\n// -----\n" + marker + "\n";
    StringBuilder file = new StringBuilder(markers);
    texts.forEach(text -> file.append("// -----\n" + text + "\n// -----\n" + markers));
    Execution run =
        execute(Action.SPLIT, file.toString().getBytes(StandardCharsets.ISO_8859_1), TIMEOUT);
    String[] printed = run.stdout().split("module @" + marker, -1);
    String[] errors = run.stderr().split("error: [^\n]*" + marker, -1);
    List<Boolean> accepted = new ArrayList<>();
    for (int i = 1; i < errors.length && i <= texts.size(); i++) {
      boolean valid =
          i + 1 < errors.length
              && !errors[i].contains("error: ")
              && (i + 1 >= printed.length || printed[i].contains("module"));
      accepted.add(valid);
      if (valid) {
        screened.add(texts.get(i - 1));
      }
    }
    return accepted;
  }

  /** The same tool, whose runs are played back from a recording or added to it. */
  public OptTool recordedIn(Recording recording) {
    return new OptTool(sandbox.recordedIn(recording), name, start);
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
    Execution run = execute(action, text, cleanupTimeout);
    if (action == Action.PRINT_GENERIC) {
      cleanupTimeout = run.time().multipliedBy(10).plusSeconds(3);
    }
    boolean whole =
        run.ending() == Execution.Ending.EXITED
            && run.status() == 0
            && run.stdout().length() < OUTPUT_LIMIT;
    return whole ? Optional.of(run.stdout().stripTrailing() + "\n") : Optional.empty();
  }

  /**
   * Prints bytecode as text, with its locations. The text is in custom syntax if the tool reads
   * that back as the same program, and otherwise in generic syntax.
   *
   * @return a file that lasts until the sandbox is closed
   * @throws OracleException if the tool cannot, with what it said
   */
  public Path disassemble(byte[] bytecode)
      throws OracleException, IOException, InterruptedException {
    if (!start.get(0).equals(name)) {
      throw new OracleException(
          "the script that stands in for '" + name + "' cannot print it; name an opt executable");
    }
    Path generic = printToFile(bytecode, "generic.mlir", Action.PRINT_GENERIC);
    try {
      Path custom = printToFile(bytecode, "custom.mlir", Action.PRINT);
      return Files.size(custom) < OUTPUT_LIMIT
              && Files.mismatch(
                      generic,
                      printToFile(Files.readAllBytes(custom), "reread.mlir", Action.PRINT_GENERIC))
                  < 0
          ? custom
          : generic;
    } catch (OracleException brokenCustomSyntax) {
      return generic;
    }
  }

  private Path printToFile(byte[] program, String fileName, Action action)
      throws OracleException, InterruptedException {
    Path text = sandbox.scratch(fileName);
    List<String> words = words(action);
    if (words.stream().noneMatch(word -> word.endsWith(UNREGISTERED))) {
      words.add("-" + UNREGISTERED);
    }
    words.addAll(List.of("--mlir-print-debuginfo", "-o", text.toString()));
    Execution run =
        sandbox.run(
            Sandbox.Call.of(TestCommand.command(words, Optional.empty()), BYTECODE_TIMEOUT),
            Submission.probe(program));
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
    if (!screened.isEmpty() && screened.contains(new String(text, StandardCharsets.ISO_8859_1))) {
      return Optional.empty();
    }
    Execution run = execute(Action.PRINT, text, timeout);
    if (run.couldNotRun() || run.status() == 0) {
      return Optional.empty();
    }
    return Optional.of(
        new Outcome(
            Verdict.INVALID,
            "rejected by " + name,
            Diagnostics.in(run.stderr(), sandbox.fileName()),
            OptionalInt.of(run.status()),
            run.time()));
  }

  private Execution execute(Action action, byte[] text, Duration timeout)
      throws InterruptedException {
    try {
      return sandbox.query(
          Sandbox.Call.of(command(action), timeout).keeping(OUTPUT_LIMIT), Submission.probe(text));
    } catch (OracleException gone) {
      return Runner.notStarted(
          new Launch(List.of(name), Path.of(""), Map.of(), Path.of(""), null, 0, 0),
          String.valueOf(gone.getMessage()));
    }
  }

  private TestCommand command(Action action) throws OracleException {
    return TestCommand.command(words(action), Optional.empty());
  }

  private List<String> words(Action action) {
    List<String> words = new ArrayList<>(start);
    if (!action.flag.isEmpty()) {
      words.add(action.flag);
    }
    return words;
  }
}

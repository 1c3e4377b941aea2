package dev.irreduce.reducer.internal.triton;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.internal.failure.SignatureReader;
import dev.irreduce.oracles.internal.oracle.OracleSettings;
import dev.irreduce.oracles.internal.oracle.TestRunner;
import dev.irreduce.oracles.internal.process.Execution;
import dev.irreduce.oracles.internal.sandbox.Submission;
import dev.irreduce.oracles.internal.sandbox.TestCommand;
import dev.irreduce.oracles.internal.triton.Triton;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.input.Input;
import dev.irreduce.reducer.internal.io.InputErrors;
import dev.irreduce.reducer.internal.pipeline.DumpLog;
import dev.irreduce.reducer.internal.spec.LogReader;
import dev.irreduce.reducer.internal.spec.ProcessKind;
import dev.irreduce.reducer.internal.spec.TestSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A test that is Triton's compiler, which needs no GPU.
 *
 * @param options such as {@code num_warps=8}; further values of a key are tried on the result
 * @param kernel the one to reduce, or empty if the input has only one
 * @param logged the failure in the log that the input came from, or empty
 */
@JsonTypeName("triton-compile")
public record TritonCompileKind(String target, List<String> options, String kernel, String logged)
    implements ProcessKind, LogReader {
  /** Architectures to try as controls: the widely used ones of each vendor. */
  private static final List<String> COMMON_TARGETS =
      List.of("sm90", "sm80", "sm100", "gfx942", "gfx950", "gfx90a");

  public TritonCompileKind(String target, List<String> options, String kernel) {
    this(target, options, kernel, "");
  }

  @Override
  public void validate(TestSpec test) {
    for (String option : options) {
      InputErrors.require(
          option.matches("\\w+=.+"), "--triton-option '" + option + "' is not KEY=VALUE");
      InputErrors.require(
          !keyOf(option).equals("stage") || option.matches("stage=(ttir|ttgir|gluon|llir)"),
          "--triton-option '" + option + "': the stage is one of ttir, ttgir, gluon and llir");
    }
    targets(test).forEach(TritonCompileKind::requireTarget);
  }

  static void requireTarget(String name) {
    InputErrors.require(
        name.matches("sm\\d{2,3}|gfx\\w+"),
        "'" + name + "' is not a target such as sm90 or gfx942");
  }

  @Override
  public boolean isOnlyACompiler(TestSpec test) {
    return true;
  }

  @Override
  public boolean replaysLogs() {
    return true;
  }

  /** The log's target and options are used, but an option that the user gave wins. */
  @Override
  public Optional<Reading> read(DumpLog log, Consumer<String> notes) {
    return TritonLog.in(log).map(found -> new Reading(found.ir(), following(found, notes)));
  }

  private TritonCompileKind following(TritonLog log, Consumer<String> notes) {
    List<String> recorded =
        log.options().stream().filter(option -> valueOf(keyOf(option)).isEmpty()).toList();
    String given = Triton.targetName(target);
    String used = log.target().orElse(given);
    notes.accept(
        "reducing "
            + log.origin()
            + (recorded.isEmpty() ? "" : ", with the log's " + String.join(" ", recorded)));
    if (!used.equals(given)) {
      notes.accept("the log's target is " + used + ", so that is used and not " + given);
    }
    return new TritonCompileKind(
        used, Stream.concat(options.stream(), recorded.stream()).toList(), kernel, log.failure());
  }

  /** The stage that follows a file's own. Only Gluon's first stage takes Gluon's encodings. */
  static String usualStage(String fileName, String text) {
    return text.contains("#gluon.") ? "gluon" : Triton.isGpuIr(fileName, text) ? "llir" : "ttgir";
  }

  /** Whether the user has left it to calibration to say what the failure is. */
  static boolean findsItsOwnFailure(TestSpec test) {
    return !test.criteria().spellsOutRule()
        && test.conditions().all().isEmpty()
        && test.reference().command() == null;
  }

  /** For Triton's IR, advice to a user who wants its passes replayed and has named no opt tool. */
  public static Optional<String> insteadOfAnOptTool(Source ir) {
    return Optional.of(ir.raw())
        .filter(Triton::isTritonIr)
        .map(
            text ->
                "replaying Triton's passes needs a triton-opt built from your Triton: --opt"
                    + " PATH/triton-opt. Without one, let Triton's own compiler be the test: reduce"
                    + " FILE --triton-compile "
                    + Triton.targetOf(text).orElse("sm90"));
  }

  @Override
  public Started start(Context context) throws OracleException, InterruptedException {
    Input input = withOneKernel(context.input().orElseThrow(), context.facts());
    Triton triton = Triton.start(context.sandbox());
    try {
      boolean checks = !logged.isEmpty() && findsItsOwnFailure(context.test());
      return (checks ? reproducingLog(triton, input, context) : this).tests(triton, input, context);
    } catch (OracleException | InterruptedException e) {
      triton.close();
      throw e;
    }
  }

  /**
   * This test, if it shows the log's failure. Dumps do not record {@code num_stages}, so if it is
   * not known, its usual values are tried.
   */
  private TritonCompileKind reproducingLog(Triton triton, Input input, Context context)
      throws OracleException, InterruptedException {
    List<TritonCompileKind> guesses = new ArrayList<>(List.of(this));
    for (int stages : List.of(1, 2, 4, 5)) {
      // With nothing to guess, the same test gets more tries, in case the failure is flaky.
      boolean open = valueOf("num_stages").isEmpty() && pipelinesLoops(input);
      guesses.add(open ? with("num_stages=" + stages) : this);
    }
    OracleSettings settings =
        OracleSettings.of(context.test().criteria(), context.test().limits(), context.notes());
    List<Execution> runs = new ArrayList<>();
    for (TritonCompileKind guess : guesses) {
      Execution run =
          TestRunner.of(context.sandbox(), guess.compile(triton, input), settings)
              .run(Submission.probe(input.source().bytes()));
      if (run.couldNotRun() || TritonLog.shows(run, logged)) {
        return guess;
      }
      runs.add(run);
    }
    throw new OracleException(
        "the log's failure is not reproduced.\n  the log has:  "
            + logged
            + "\n  this Triton:  "
            + SignatureReader.of(runs.get(0))
                .map(found -> found.messages().get(0))
                .orElse(runs.get(0).status() == 0 ? "compiles it" : runs.get(0).summary())
            + "\n  compiled with "
            + compile(triton, input)
            + "\nSet TRITON_PYTHON to the Python that wrote the log, set the same TRITON_"
            + " variables, and give the launch's other options with --triton-option. To reduce"
            + " another failure, name it with --match.");
  }

  private Started tests(Triton triton, Input input, Context context) throws OracleException {
    boolean prints = !context.test().conditions().all().isEmpty();
    Map<String, TestCommand> variants = new LinkedHashMap<>();
    for (String each : targets(context.test())) {
      for (TritonCompileKind variant : on(each).configurations()) {
        TestCommand compile = variant.compile(triton, input);
        variants.put(
            (each + " " + String.join(" ", variant.firstValues())).strip(),
            prints ? Triton.printing(compile) : compile);
      }
    }
    TestCommand test = variants.values().iterator().next();
    return new Started(
            input,
            findsItsOwnFailure(context.test()) ? Triton.cleanAtZero(test) : test,
            prints && variants.size() == 1 ? Map.of() : variants,
            Triton.versions(context.sandbox()),
            triton::close)
        .withAlternatives(prints ? Map.of() : alternatives(triton, input, context.test()));
  }

  /**
   * Compilations that differ from this one in one setting, by the condition that describes each.
   * The user's come first, and then those that most often avoid a failure.
   */
  private Map<String, TestCommand> alternatives(Triton triton, Input input, TestSpec test)
      throws OracleException {
    List<String> targets = targets(test);
    List<String> changes = new ArrayList<>(targets);
    changes.addAll(options);
    // TTGIR has its warps and CTAs built in.
    boolean ttir = !Triton.isGpuIr(input.fileName(), input.source().raw());
    if (ttir && valueOf("num_ctas").isPresent()) {
      changes.add("num_ctas=1");
    }
    if (pipelinesLoops(input)) {
      changes.add("num_stages=1");
    }
    if (ttir) {
      changes.add(valueOf("num_warps").orElse("4").equals("4") ? "num_warps=8" : "num_warps=4");
    }
    COMMON_TARGETS.stream()
        .filter(each -> each.charAt(0) == targets.get(0).charAt(0))
        .forEach(changes::add);
    Map<String, TestCommand> alternatives = new LinkedHashMap<>();
    for (String change : changes) {
      boolean isOption = change.contains("=");
      if (!change.equals(targets.get(0)) && !firstValues().contains(change)) {
        alternatives.put(
            "it is compiled " + (isOption ? "with " : "for ") + change,
            (isOption ? with(change) : on(change)).compile(triton, input));
      }
    }
    return alternatives;
  }

  private TestCommand compile(Triton triton, Input input) throws OracleException {
    return triton.compile(stage(input), Triton.targetName(target), firstValues());
  }

  private String stage(Input input) {
    return valueOf("stage").orElseGet(() -> usualStage(input.fileName(), input.source().raw()));
  }

  /** Whether {@code num_stages} can matter, which takes a loop and the stage that pipelines it. */
  private boolean pipelinesLoops(Input input) {
    return stage(input).startsWith("tt") && input.source().raw().contains("scf.for");
  }

  private List<String> targets(TestSpec test) {
    return Stream.concat(Stream.of(target), test.targets().stream())
        .map(Triton::targetName)
        .distinct()
        .toList();
  }

  /** This test, and then the same with one key at each of its other values. */
  private List<TritonCompileKind> configurations() {
    return Stream.concat(Stream.of(this), options.stream().map(this::with)).toList();
  }

  private TritonCompileKind on(String other) {
    return new TritonCompileKind(other, options, kernel, logged);
  }

  /** This test with one value for each key, and the given option among them. */
  private TritonCompileKind with(String option) {
    Map<String, String> byKey = firstByKey();
    byKey.put(keyOf(option), option);
    return new TritonCompileKind(target, List.copyOf(byKey.values()), kernel, logged);
  }

  private List<String> firstValues() {
    return List.copyOf(firstByKey().values());
  }

  private Map<String, String> firstByKey() {
    Map<String, String> first = new LinkedHashMap<>();
    options.forEach(option -> first.putIfAbsent(keyOf(option), option));
    return first;
  }

  private Optional<String> valueOf(String key) {
    return Optional.ofNullable(firstByKey().get(key)).map(each -> each.substring(key.length() + 1));
  }

  private static String keyOf(String option) {
    return option.substring(0, option.indexOf('='));
  }

  /** The public functions that nothing calls. */
  static List<Op> kernels(Program program) {
    return program.ops().stream()
        .filter(
            op ->
                op.has(Trait.FUNCTION)
                    && op.referrers().isEmpty()
                    && op.symbol().isPresent()
                    && !FunctionSignature.isPrivate(op))
        .toList();
  }

  /** Triton compiles one kernel for each module, so the others are left out. */
  private Input withOneKernel(Input input, FactTable facts) {
    Program program = Program.read(input.source(), facts);
    List<Op> kernels = kernels(program);
    if (kernel.isEmpty() && kernels.size() <= 1) {
      return input;
    }
    List<Op> others =
        kernels.stream().filter(op -> !op.symbol().orElseThrow().equals(kernel)).toList();
    InputErrors.require(
        others.size() < kernels.size(),
        input.source().name()
            + (kernel.isEmpty() ? ": has several kernels" : ": has no kernel '" + kernel + "'")
            + "; pick one with --kernel: "
            + kernels.stream().map(op -> op.symbol().orElseThrow()).collect(joining(", ")));
    return new Input(
        Rewriter.apply(program, others.stream().map(Change.EraseOp::new).toList())
            .orElse(program)
            .source(),
        input.file());
  }
}

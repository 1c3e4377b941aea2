package dev.irreduce.reducer.internal.values;

import dev.irreduce.oracles.OracleException;
import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.oracles.internal.oracle.PredictionOracle;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Evaluation;
import dev.irreduce.reducer.Plugin;
import dev.irreduce.reducer.internal.edit.Evaluator;
import dev.irreduce.reducer.internal.edit.Observations;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.Evaluated;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.PluginOps;
import dev.irreduce.reducer.internal.semantics.StandardOps;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Interprets the {@code main} of an input and of its candidates, as {@code --interpret} does. */
public final class MainRunner implements Evaluator, PredictionOracle.Predictor {
  static final String ENTRY = "main";

  /**
   * An edited loop bound can make a candidate endless, so it gets few more steps than the input.
   */
  private static final int STEP_FACTOR = 4;

  private static final long LEAST_STEPS = 1_000_000;
  private static final Pattern WRONG_LINE = Pattern.compile("^wrong-result: line (\\d{1,9}):");

  private final Program input;
  private final OpTable table;
  private final Machine.Limits limits;
  final Evaluated ofInput;

  /** Interprets the input. */
  public MainRunner(Program input, List<Plugin> plugins) throws InterruptedException {
    this.input = input;
    table = StandardOps.table().copy();
    for (Plugin plugin : plugins) {
      plugin.meanings().forEach((name, meaning) -> PluginOps.define(table, name, meaning));
    }
    Machine.Limits most = Machine.Limits.DEFAULT;
    ofInput = run(new Machine(input, table, most));
    long steps = Math.max(LEAST_STEPS, STEP_FACTOR * ofInput.steps());
    limits = new Machine.Limits(Math.min(steps, most.steps()), most.bytes());
  }

  private static Evaluated run(Machine machine) throws InterruptedException {
    return machine.run(ENTRY, () -> new Datum[0]);
  }

  Evaluated run(Program program) throws InterruptedException {
    return program.source().raw().equals(input.source().raw())
        ? ofInput
        : run(new Machine(program, table, limits));
  }

  Program read(byte[] text) {
    return Program.read(Source.of(input.source().name(), text), input.facts());
  }

  /** Whether an evaluation says what every correct run must print. */
  static boolean decides(Evaluated run) {
    return run.status() == Evaluation.Status.FINISHED && run.undetermined().isEmpty();
  }

  /** The places and reasons for which an evaluation does not decide. */
  static String problems(Evaluated run) {
    return Stream.concat(run.problems().stream(), run.undetermined().stream())
        .map(Problem::toString)
        .collect(Collectors.joining("\n"));
  }

  /** What a program must print, if the interpreter can say so without plugins. */
  public static Optional<String> outputOf(Program program) {
    try {
      return Optional.of(new MainRunner(program, List.of()).ofInput)
          .filter(MainRunner::decides)
          .map(Evaluated::output);
    } catch (InterruptedException stop) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  @Override
  public PredictionOracle.Prediction predict(byte[] text)
      throws OracleException, InterruptedException {
    Evaluated run = run(read(text));
    if (!decides(run)) {
      throw new OracleException(
          problems(run)
              + (run.status() == Evaluation.Status.UNDEFINED
                  ? "\nThe fault is in the program, as any output is right for it."
                  : "\nThe interpreter cannot be the reference here; give --reference instead."));
    }
    return new PredictionOracle.Prediction(run.output(), run::disagreement);
  }

  /** A program that prints nothing cannot print a wrong number. */
  @Override
  public boolean admits(Program candidate, Tag chainTag) throws InterruptedException {
    Evaluated run = run(candidate);
    return decides(run) && (!run.output().isEmpty() || ofInput.output().isEmpty());
  }

  @Override
  public boolean wantsCut() {
    return input.ops().size() > MOST_OPS_WITHOUT_CUT;
  }

  @Override
  public Observations observe(Program best, Outcome outcome) throws InterruptedException {
    Matcher found = WRONG_LINE.matcher(outcome.signature());
    int wrongLine = found.find() ? Integer.parseInt(found.group(1)) : 0;
    Machine machine = new Machine(best, table, limits);
    Observations.Recorder recorder = new Observations.Recorder();
    // The op that ends the wrong line is the one that printed it.
    Set<Op> wrong = new HashSet<>();
    machine.observeWith(
        recorder.andThen(
            (op, results) -> {
              if (wrong.isEmpty() && wrongLine > 0 && machine.printout().lines() >= wrongLine) {
                wrong.add(op);
              }
            }));
    Evaluated run = run(machine);
    return decides(run) ? recorder.finish(wrong) : Observations.NONE;
  }
}

package dev.irreduce.reducer;

import dev.irreduce.parser.Op;
import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.PluginOps;
import dev.irreduce.reducer.internal.semantics.StandardOps;
import dev.irreduce.reducer.internal.triton.eval.KernelLaunch;
import dev.irreduce.reducer.internal.triton.eval.KernelRun;
import dev.irreduce.reducer.internal.triton.eval.TritonOps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program without a compiler, to find what it should print and whether it has undefined
 * behaviour. It never changes, so any number of threads may use it; each {@code with} method gives
 * a new one.
 *
 * @since 0.2.0
 */
public final class Interpreter {
  private final OpTable table;
  private final Machine.Limits limits;
  private final @Nullable BiConsumer<Op, List<Object>> observer;

  private Interpreter(
      OpTable table, Machine.Limits limits, @Nullable BiConsumer<Op, List<Object>> observer) {
    this.table = table;
    this.limits = limits;
    this.observer = observer;
  }

  /** With the built-in dialects, 200 million steps and 512 MiB. */
  public static Interpreter standard() {
    return new Interpreter(StandardOps.table(), Machine.Limits.DEFAULT, null);
  }

  /**
   * With more ops, by name. A name such as {@code @cosf} stands for a function that programs only
   * declare. These meanings replace any that the names had.
   */
  public Interpreter withOps(Map<String, OpMeaning> meanings) {
    OpTable more = table.copy();
    meanings.forEach((name, meaning) -> PluginOps.define(more, name, meaning));
    return new Interpreter(more, limits, observer);
  }

  /** With this limit on steps. An op takes one, and more if it works on many elements. */
  public Interpreter withStepLimit(long steps) {
    return new Interpreter(table, new Machine.Limits(positive(steps), limits.bytes()), observer);
  }

  /** With this limit on the bytes that values, memory and output take. An element takes 16. */
  public Interpreter withMemoryLimit(long bytes) {
    return new Interpreter(table, new Machine.Limits(limits.steps(), positive(bytes)), observer);
  }

  /**
   * With an observer that gets an op and its results each time that the op has run. Results that
   * hold numbers are {@link Data}. It is called on a thread of the interpreter's.
   */
  public Interpreter withObserver(BiConsumer<Op, List<Object>> newObserver) {
    return new Interpreter(table, limits, newObserver);
  }

  /** The names of the ops and declared functions that it knows, sorted. */
  public List<String> ops() {
    return table.names();
  }

  /**
   * Runs one function of a program.
   *
   * @param entry the function's name, without the {@code @}
   * @throws ParseException if the program's text is malformed
   * @throws InterruptedException if this thread is interrupted, which ends the evaluation
   */
  public Evaluation run(Program program, String entry, Data... arguments)
      throws InterruptedException {
    Machine machine = new Machine(model(program), table, limits);
    if (observer != null) {
      machine.observeWith(observing(program, observer));
    }
    return machine.run(entry, () -> PluginOps.imported(List.of(arguments)));
  }

  /**
   * Runs a Triton kernel on every program of a launch's grid. The output lists what it stored.
   *
   * @param launch a launch file, as docs/kernels.md describes it
   * @throws InputException if the launch file is not valid
   * @throws ParseException if the program's text is malformed
   * @throws InterruptedException if this thread is interrupted, which ends the evaluation
   */
  public Evaluation launch(Program program, Path launch) throws IOException, InterruptedException {
    var kernel = model(program);
    KernelLaunch given = KernelLaunch.read(launch);
    KernelRun.Settings settings =
        new KernelRun.Settings(
            TritonOps.over(table),
            limits,
            null,
            observer == null ? null : observing(program, observer));
    return KernelRun.of(
            kernel, KernelLaunch.isMarked(kernel) ? given.fitTo(kernel) : given, settings)
        .printed();
  }

  private static dev.irreduce.parser.internal.model.Program model(Program program) {
    for (Problem problem : program.problems(1)) {
      throw new ParseException(problem);
    }
    return Views.model(program);
  }

  private static BiConsumer<dev.irreduce.parser.internal.model.Op, List<Datum>> observing(
      Program program, BiConsumer<Op, List<Object>> observer) {
    return (op, results) ->
        observer.accept(
            program.ops().get(op.id()), results.stream().map(PluginOps::exported).toList());
  }

  private static long positive(long limit) {
    if (limit <= 0) {
      throw new IllegalArgumentException("a limit must be positive, not " + limit);
    }
    return limit;
  }
}

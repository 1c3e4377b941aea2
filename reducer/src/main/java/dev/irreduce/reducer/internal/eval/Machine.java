package dev.irreduce.reducer.internal.eval;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.Problem;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.Evaluation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One evaluation of one program: its output, its memory and what it has used of its limits. To
 * evaluate on several threads, give each its own machine.
 */
public final class Machine {
  /** An op takes one step, and one more for this many elements of its results. */
  public static final int ELEMENTS_PER_STEP = 8;

  /** How deep calls and regions may nest. The stack below has room for that, with much to spare. */
  private static final int MAX_DEPTH = 100_000;

  private static final long STACK_BYTES = 512L << 20;

  /** The most steps that an evaluation may take, and the most bytes that it may hold at once. */
  public record Limits(long steps, long bytes) {
    public static final Limits DEFAULT = new Limits(200_000_000, 512L << 20);
  }

  /** Why elements are poison, and the op that made them so. */
  record Poison(Op origin, String reason, boolean uninitialised) {}

  final OpTable table;
  final Types types;
  final List<Poison> poisons = new ArrayList<>();
  @Nullable Op current;
  @Nullable Op lastTerminator;

  private final Program program;
  private final Limits limits;
  private final Map<Op, Routine> routines = new HashMap<>();
  private final Map<Object, Object> states = new HashMap<>();
  private final Printout printout = new Printout(this);
  private @Nullable BiConsumer<Op, List<Datum>> observer;
  private @Nullable Op undetermined;
  private long steps;
  private long bytes;
  private int depth;
  private volatile boolean interrupted;

  public Machine(Program program, OpTable table, Limits limits) {
    this.program = program;
    this.table = table;
    this.limits = limits;
    types = new Types(program);
  }

  /** Tells the observer the results of each op, every time that the op has run. */
  public void observeWith(BiConsumer<Op, List<Datum>> newObserver) {
    observer = newObserver;
  }

  /** Runs the function of this name, and prints its results as {@code mlir-runner} does. */
  public Evaluated run(String entry, Supplier<Datum[]> inputs) throws InterruptedException {
    return run(
        () -> {
          Op function = function(entry);
          current = function;
          Datum[] arguments = inputs.get();
          int wanted = function.regions().get(0).entry().arguments().size();
          Halt.supported(
              wanted == arguments.length,
              "@"
                  + entry
                  + " takes "
                  + wanted
                  + (wanted == 1 ? " argument" : " arguments")
                  + ", but is given "
                  + arguments.length);
          Datum[] results = call(function, arguments);
          current = lastTerminator;
          List<Numbers> numbers = new ArrayList<>();
          for (Datum result : results) {
            Halt.supported(
                result instanceof View || result instanceof Numbers,
                "a result does not hold numbers");
            numbers.add(result instanceof View memref ? memref.read() : (Numbers) result);
          }
          numbers.forEach(printout::result);
          return numbers;
        });
  }

  /**
   * Runs a task that calls functions of the program, such as one call for each point of a grid. It
   * runs on a thread of its own, whose stack is deep enough for any recursion within the limit.
   */
  public Evaluated run(Supplier<List<Numbers>> task) throws InterruptedException {
    FutureTask<Evaluated> future = new FutureTask<>(() -> evaluate(task));
    Thread thread = new Thread(null, future, "interpreter", STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    try {
      return future.get();
    } catch (InterruptedException stop) {
      interrupted = true;
      thread.join();
      throw stop;
    } catch (ExecutionException failure) {
      // Only an Error gets past evaluate.
      throw (Error) requireNonNull(failure.getCause());
    }
  }

  private Evaluated evaluate(Supplier<List<Numbers>> task) {
    Halt halt;
    try {
      return ended(Evaluation.Status.FINISHED, task.get(), List.of());
    } catch (Halt early) {
      halt = early;
    } catch (IndexOutOfBoundsException | ClassCastException | NoSuchElementException invalid) {
      // Nothing has verified the program, so any op can lack an operand or have one of a wrong
      // rank.
      halt = Halt.unsupported("its operands, attributes and types do not fit together");
    } catch (RuntimeException failure) {
      halt = Halt.unsupported(failure.toString());
    }
    String name = current == null ? "the program" : current.name();
    List<Problem> problems = new ArrayList<>();
    problems.add(
        problem(
            current,
            halt.status == Evaluation.Status.UNDEFINED
                ? "undefined behaviour: " + name + " " + halt.getMessage()
                : "cannot run " + name + ": " + halt.getMessage()));
    if (halt.poison != null) {
      Op origin = halt.poison.origin();
      problems.add(
          problem(origin, "the cause is here: " + origin.name() + " " + halt.poison.reason()));
    }
    return ended(halt.status, List.of(), problems);
  }

  private Evaluated ended(Evaluation.Status status, List<Numbers> results, List<Problem> problems) {
    Optional<Problem> open =
        Optional.ofNullable(undetermined)
            .map(op -> problem(op, op.name() + " depends on a value that rounding could change"));
    return new Evaluated(status, results, printout.finished(), List.copyOf(problems), open, steps);
  }

  private Problem problem(@Nullable Op op, String message) {
    return program.source().problem(op == null ? 0 : op.tokens().start(op.nameToken()), message);
  }

  public Program program() {
    return program;
  }

  public Printout printout() {
    return printout;
  }

  /** Whether a function is defined, and not only declared. */
  public static boolean hasBody(Op function) {
    return function.lastNestedId() > function.id();
  }

  /** The first function of this name that has a body. */
  public Op function(String name) {
    return program.ops().stream()
        .filter(op -> op.symbol().map(Source::decode).equals(Optional.of(name)))
        .filter(op -> hasBody(op) && !op.has(Trait.MODULE))
        .findFirst()
        .orElseThrow(() -> Halt.unsupported("it defines no function @" + name));
  }

  public Datum[] call(Op function, Datum... arguments) {
    return routines.computeIfAbsent(function, op -> new Routine(this, op)).call(arguments);
  }

  /** What a dialect keeps under a key for the whole evaluation, such as the buffer of a global. */
  public <T> T state(Object key, Class<T> kind, Supplier<T> initial) {
    if (!states.containsKey(key)) {
      states.put(key, initial.get());
    }
    return kind.cast(requireNonNull(states.get(key)));
  }

  /**
   * Reads an integer that decides a branch, an address or a size. Poison is undefined behaviour. If
   * rounding leaves the integer open, the evaluation goes on but is marked as undetermined.
   */
  public long decide(Numbers numbers, int at) {
    if (use(numbers, at) > 0) {
      markUndetermined();
    }
    return numbers.integer(at);
  }

  /** Notes that a correct run could take another path at the op that is running. */
  public void markUndetermined() {
    undetermined = undetermined == null ? current : undetermined;
  }

  /** The bound of an element that must not be poison. */
  public double use(Numbers numbers, int at) {
    double bound = numbers.bound(at);
    if (bound < 0) {
      Poison poison = poison(bound);
      String what = poison.uninitialised() ? "reads uninitialised data" : "uses poison";
      throw new Halt(Evaluation.Status.UNDEFINED, what, poison);
    }
    return bound;
  }

  /** A scalar that an op has loaded. It may be poison, but something must have been stored. */
  public Numbers initialised(Numbers scalar) {
    if (scalar.bound(0) < 0 && poison(scalar.bound(0)).uninitialised()) {
      use(scalar, 0);
    }
    return scalar;
  }

  private Poison poison(double bound) {
    return poisons.get((int) -bound - 1);
  }

  /** Counts work. An op calls this if it does much more than the size of its results shows. */
  public void charge(long work) {
    steps += work;
    if (steps > limits.steps() || interrupted) {
      throw Halt.limit("the program takes more than the limit of " + limits.steps() + " steps");
    }
  }

  /** Counts memory that is taken, or given back if the number is negative. */
  public void hold(long more) {
    bytes += more;
    if (bytes > limits.bytes()) {
      throw Halt.limit(
          "the program needs more than the memory limit of " + limits.bytes() + " bytes");
    }
  }

  /** Enters a region, and returns the op that owns it. */
  @Nullable Op enter() {
    if (++depth > MAX_DEPTH) {
      throw Halt.limit("calls and regions nest deeper than the limit of " + MAX_DEPTH);
    }
    return current;
  }

  void leave(@Nullable Op owner) {
    depth--;
    current = owner;
  }

  void observe(Op op, Datum[] results) {
    if (observer != null) {
      observer.accept(op, List.of(results));
    }
  }
}

package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.parser.Literal;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.typed.Literals;
import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.Body;
import dev.irreduce.reducer.internal.eval.CallFrame;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpSyntax;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import dev.irreduce.reducer.internal.eval.Shapes;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Calls, branches and loops: the dialects {@code func}, {@code cf} and {@code scf}. */
public final class ControlOps {
  /** The value of {@code func.constant}. */
  private record Callee(Op function) implements Datum {}

  /** A block that a branch may go to, and what it passes. */
  private record Target(Block block, List<Operand> arguments) {
    Datum[] take(CallFrame frame) {
      frame.jump(block);
      return frame.all(arguments);
    }
  }

  private ControlOps() {}

  static void addTo(OpTable table) {
    table.define("func.return scf.yield scf.reduce scf.reduce.return", Action::yielding);
    table.define("func.call", ControlOps::call);
    table.define("func.constant", op -> Action.constant(new Callee(op.symbol())));
    table.define("func.call_indirect", ControlOps::callIndirect);
    table.define("cf.br", op -> (Action.Terminator) targets(op).get(0)::take);
    table.define("cf.cond_br", ControlOps::branch);
    table.define("cf.switch", ControlOps::switchBranch);
    table.define("cf.assert llvm.intr.assume", ControlOps::assume);
    table.define("scf.execute_region", op -> op.body(0)::run);
    table.define(
        "scf.if",
        op -> {
          Operand condition = op.next();
          return ifElse(op, frame -> frame.index(condition) != 0);
        });
    table.define("scf.index_switch", ControlOps::indexSwitch);
    table.define("scf.for", ControlOps::forLoop);
    table.define("scf.while", ControlOps::whileLoop);
    table.define("scf.condition", Action::yielding);
    table.define("scf.parallel", ControlOps::parallel);
    table.define("scf.forall", ControlOps::forall);
    table.define("scf.forall.in_parallel", op -> (Action.Terminator) op.body(0)::run);
  }

  /** A call. If the function is only declared, the table may know it as {@code @name}. */
  public static Action call(OpReader op) {
    Op function = op.symbol();
    if (!Machine.hasBody(function)) {
      return op.as("@" + function.symbol().orElseThrow());
    }
    List<Operand> arguments = op.rest();
    return frame -> frame.machine().call(function, frame.all(arguments));
  }

  private static Action callIndirect(OpReader op) {
    Operand callee = op.next();
    List<Operand> arguments = op.rest();
    return frame -> {
      Op function = frame.get(callee, Callee.class).function();
      Halt.supported(Machine.hasBody(function), "the function has no body");
      return frame.machine().call(function, frame.all(arguments));
    };
  }

  private static List<Target> targets(OpReader op) {
    return op.model().successors().stream()
        .map(edge -> new Target(edge.block(), op.next(edge.block().arguments().size())))
        .toList();
  }

  private static Action.Terminator branch(OpReader op) {
    Operand condition = op.next();
    List<Target> targets = targets(op);
    return frame -> targets.get(frame.index(condition) != 0 ? 0 : 1).take(frame);
  }

  private static Action.Terminator switchBranch(OpReader op) {
    Operand flag = op.next();
    List<Target> targets = targets(op);
    // In custom syntax, each case is `number: ^block`.
    long[] cases =
        op.model().isGeneric()
            ? op.attribute("case_values").map(OpReader::wholes).orElse(new long[0])
            : op.model().successors().stream()
                .skip(1)
                .map(edge -> Literals.at(op.model().tokens(), edge.token() - 2).orElseThrow())
                .mapToLong(number -> OpReader.whole(number.value()))
                .toArray();
    return frame -> targets.get(1 + caseOf(frame, flag, cases)).take(frame);
  }

  /** The position of the case that the flag matches, or -1. */
  private static int caseOf(CallFrame frame, Operand flag, long[] cases) {
    long value = frame.index(flag);
    ElementType type = frame.numbers(flag).type();
    return IntStream.range(0, cases.length)
        .filter(k -> Numbers.of(type, cases[k]).integer(0) == value)
        .findFirst()
        .orElse(-1);
  }

  private static Action assume(OpReader op) {
    Operand condition = op.next();
    return Action.effect(
        frame -> Halt.defined(frame.index(condition) != 0, "has a condition that is false"));
  }

  static Action ifElse(OpReader op, Predicate<CallFrame> condition) {
    Body then = op.body(0);
    Body otherwise = op.model().regions().size() > 1 ? op.body(1) : null;
    return frame -> {
      Body taken = condition.test(frame) ? then : otherwise;
      return taken == null ? new Datum[0] : taken.run(frame);
    };
  }

  private static Action indexSwitch(OpReader op) {
    Operand flag = op.next();
    boolean generic = op.model().isGeneric();
    long[] cases =
        generic
            ? op.integers("cases")
            : op.syntax().unnamed(Literal.class).mapToLong(OpReader::whole).toArray();
    List<Body> bodies = IntStream.rangeClosed(0, cases.length).mapToObj(op::body).toList();
    // The default region is the first in generic syntax, and the last in custom syntax.
    return frame ->
        bodies
            .get(Math.floorMod(caseOf(frame, flag, cases) + (generic ? 1 : 0), bodies.size()))
            .run(frame);
  }

  private static Action forLoop(OpReader op) {
    List<Operand> range = op.next(3);
    List<Operand> initial = op.rest();
    Body body = op.body(0);
    boolean unsigned = op.mentions("unsigned", "unsignedCmp");
    return frame ->
        loop(
            frame,
            body,
            frame.numbers(range.get(0)).type(),
            frame.indices(range),
            unsigned,
            frame.all(initial));
  }

  /**
   * Runs a counted loop whose body takes the counter and the carried values.
   *
   * @param range the lower bound, the upper bound and the step
   */
  static Datum[] loop(
      CallFrame frame,
      Body body,
      ElementType type,
      long[] range,
      boolean unsigned,
      Datum[] initial) {
    Halt.defined(unsigned ? range[2] != 0 : range[2] > 0, "has a step that is not positive");
    // With the top bit flipped, a signed comparison orders numbers as unsigned.
    long flip = unsigned ? Long.MIN_VALUE : 0;
    Datum[] carried = initial;
    Numbers counter = Numbers.of(type, range[0]);
    while ((counter.integer(0) ^ flip) < (range[1] ^ flip)) {
      Datum[] arguments = new Datum[1 + carried.length];
      arguments[0] = counter;
      System.arraycopy(carried, 0, arguments, 1, carried.length);
      carried = body.run(frame, arguments);
      Numbers next = Numbers.of(type, counter.integer(0) + range[2]);
      Halt.defined((next.integer(0) ^ flip) > (counter.integer(0) ^ flip), "overflows its counter");
      counter = next;
    }
    return carried;
  }

  private static Action whileLoop(OpReader op) {
    List<Operand> initial = op.rest();
    Body before = op.body(0);
    Body after = op.body(1);
    return frame -> {
      Datum[] carried = frame.all(initial);
      while (true) {
        Datum[] yielded = before.run(frame, carried);
        Datum[] passed = Arrays.copyOfRange(yielded, 1, yielded.length);
        if (frame.machine().decide((Numbers) yielded[0], 0) == 0) {
          return passed;
        }
        carried = after.run(frame, passed);
      }
    };
  }

  /** Visits the points of a nest of loops in order, each as the values of the counters. */
  static void nest(long[] lower, long[] upper, long[] steps, Consumer<Datum[]> visit) {
    long[] trips = new long[lower.length];
    for (int d = 0; d < trips.length; d++) {
      Halt.defined(steps[d] > 0, "has a step that is not positive");
      trips[d] =
          upper[d] <= lower[d] ? 0 : Long.divideUnsigned(upper[d] - lower[d] - 1, steps[d]) + 1;
    }
    Shapes.forEach(
        Shapes.of(trips),
        trip -> {
          Datum[] counters = new Datum[trips.length];
          Arrays.setAll(counters, d -> Numbers.index(lower[d] + trip[d] * steps[d]));
          visit.accept(counters);
        });
  }

  private static Action parallel(OpReader op) {
    Body body = op.body(0);
    List<Operand> lower = op.next(body.arity());
    List<Operand> upper = op.next(body.arity());
    List<Operand> steps = op.next(body.arity());
    List<Operand> initial = op.rest();
    List<Op> ops = op.model().regions().get(0).entry().ops();
    List<Body> reducers =
        IntStream.range(0, initial.size())
            .mapToObj(k -> op.reader(ops.get(ops.size() - 1)).body(k))
            .toList();
    return frame -> {
      Datum[] totals = frame.all(initial);
      nest(
          frame.indices(lower),
          frame.indices(upper),
          frame.indices(steps),
          counters -> {
            Datum[] parts = body.run(frame, counters);
            Arrays.setAll(totals, k -> reducers.get(k).run(frame, totals[k], parts[k])[0]);
          });
      return totals;
    };
  }

  /**
   * The loop copies its shared tensors, and {@code tensor.parallel_insert_slice} writes in place.
   */
  private static Action forall(OpReader op) {
    OpSyntax text = op.syntax();
    boolean normalised = text.after("in") >= 0;
    List<Operand> first =
        normalised
            ? op.mixed("staticUpperBound", text.after("in"))
            : op.mixed("staticLowerBound", text.after("="));
    List<Operand> lower = normalised ? Collections.nCopies(first.size(), Operand.of(0)) : first;
    List<Operand> upper = normalised ? first : op.mixed("staticUpperBound", text.after("to"));
    List<Operand> steps =
        normalised
            ? Collections.nCopies(first.size(), Operand.of(1))
            : op.mixed("staticStep", text.after("step"));
    List<Operand> outputs = op.rest();
    Body body = op.body(0);
    return frame -> {
      Datum[] shared = Stream.of(frame.numbers(outputs)).map(Numbers::copy).toArray(Datum[]::new);
      nest(
          frame.indices(lower),
          frame.indices(upper),
          frame.indices(steps),
          counters ->
              body.run(
                  frame,
                  Stream.concat(Stream.of(counters), Stream.of(shared)).toArray(Datum[]::new)));
      return shared;
    };
  }
}

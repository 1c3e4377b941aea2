package dev.irreduce.reducer.internal.eval;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** An op after it has been read. It is made once, and run each time that the op is reached. */
public interface Action {
  /** Runs the op and returns its results. */
  Datum[] run(CallFrame frame);

  /** An op that ends its block. What it returns goes to the next block, or out of the region. */
  interface Terminator extends Action {}

  /** An op with one result. */
  static Action value(Function<CallFrame, Datum> compute) {
    return frame -> new Datum[] {compute.apply(frame)};
  }

  /** An op with one result that is always the same. */
  static Action constant(Datum value) {
    return value(frame -> value);
  }

  /** An op with no results. */
  static Action effect(Consumer<CallFrame> perform) {
    return frame -> {
      perform.accept(frame);
      return new Datum[0];
    };
  }

  /** A terminator that hands its operands to the op around it. */
  static Action yielding(OpReader op) {
    List<Operand> values = op.rest();
    return (Terminator) frame -> frame.all(values);
  }
}

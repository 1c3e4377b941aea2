package dev.irreduce.reducer.internal.spec;

import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.reducer.internal.edit.Evaluator;
import dev.irreduce.reducer.internal.judge.Control;
import java.util.List;

/**
 * What calibrating a test gives.
 *
 * @param controls those that are known to pass on the input
 * @param alternatives other ways to run the test, one of which may turn out to be a control
 * @param evaluator what the search can learn about a program without a call
 */
public record TestOracles(
    Calibrated oracle, List<Control> controls, List<Control> alternatives, Evaluator evaluator) {
  /** For a test whose programs are not interpreted. */
  public TestOracles(Calibrated oracle, List<Control> controls, List<Control> alternatives) {
    this(oracle, controls, alternatives, Evaluator.NONE);
  }

  public TestOracles with(Evaluator other) {
    return new TestOracles(oracle, controls, alternatives, other);
  }
}

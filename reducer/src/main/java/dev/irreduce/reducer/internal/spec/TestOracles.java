package dev.irreduce.reducer.internal.spec;

import dev.irreduce.oracles.internal.oracle.Calibrated;
import dev.irreduce.reducer.internal.judge.Control;
import java.util.List;

/**
 * What calibrating a test gives.
 *
 * @param controls those that are known to pass on the input
 * @param alternatives other ways to run the test, one of which may turn out to be a control
 */
public record TestOracles(Calibrated oracle, List<Control> controls, List<Control> alternatives) {}

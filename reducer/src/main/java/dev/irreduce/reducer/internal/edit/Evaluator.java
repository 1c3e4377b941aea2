package dev.irreduce.reducer.internal.edit;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.model.Program;

/**
 * What a run can find out about a program without a call, by interpreting it. Its answers must
 * depend on nothing but their arguments, so that a resumed search gets the same ones.
 */
public interface Evaluator {
  /** For a test whose programs are not interpreted. */
  Evaluator NONE = new Evaluator() {};

  /**
   * The cut keeps the ops near one place, but a wrong value needs its whole path to the output. On
   * a program of 300 ops it took 80 calls to get less far than the other edits do in 25.
   */
  int MOST_OPS_WITHOUT_CUT = 2000;

  /**
   * Whether a candidate is worth a call. One with undefined behaviour is not.
   *
   * @param chainTag the weakest tag among the edits since the input
   */
  default boolean admits(Program candidate, Tag chainTag) throws InterruptedException {
    return true;
  }

  /** Whether {@code relax} edits can be judged from this program on, whatever the oracle's tags. */
  default boolean unlocksRelax(Program best) {
    return false;
  }

  /** Whether the search should begin with the cut. */
  default boolean wantsCut() {
    return true;
  }

  /**
   * What the program computes.
   *
   * @param outcome the recorded answer for it, which may say which output was wrong
   */
  default Observations observe(Program best, Outcome outcome) throws InterruptedException {
    return Observations.NONE;
  }
}

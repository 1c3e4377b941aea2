package dev.irreduce.reducer.internal.document;

import dev.irreduce.reducer.internal.evidence.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Size against calls.
 *
 * @param steps at least one, in order
 * @param calls where the horizontal axis ends
 */
public record Plot(List<Step> steps, int calls) {
  private static final int BARS = 10;
  private static final int BAR_WIDTH = 30;

  /** Sizes that span more than this factor get a logarithmic scale. */
  private static final int WIDE = 20;

  static boolean wantsLogScale(long least, long most) {
    return most > WIDE * Math.max(1, least);
  }

  /** Text that does not parse has only bytes. */
  boolean hasOps() {
    return steps.get(0).ops() > 0;
  }

  /** So many steps at most, evenly spread, with the first and the last. */
  List<Step> sample(int most) {
    if (steps.size() <= most) {
      return steps;
    }
    List<Step> sample = new ArrayList<>();
    for (long index = 0; index < most; index++) {
      sample.add(steps.get((int) (index * (steps.size() - 1) / (most - 1))));
    }
    return sample;
  }

  /** The plot as text: a bar for each of a few steps. */
  String bars() {
    List<Step> shown = sample(BARS);
    int most = 1;
    for (Step step : shown) {
      most = Math.max(most, size(step));
    }
    boolean isLog = wantsLogScale(size(shown.get(shown.size() - 1)), most);
    StringBuilder text = new StringBuilder();
    row(text, "call", "ops", "bytes");
    text.append(hasOps() ? "ops" : "bytes").append(isLog ? ", log scale\n" : "\n");
    for (Step step : shown) {
      double share = isLog ? Math.log1p(size(step)) / Math.log1p(most) : (double) size(step) / most;
      row(text, Text.number(step.call()), Text.number(step.ops()), Text.number(step.bytes()));
      text.append("#".repeat((int) Math.ceil(share * BAR_WIDTH))).append('\n');
    }
    return text.toString();
  }

  private int size(Step step) {
    return hasOps() ? step.ops() : step.bytes();
  }

  private static void row(StringBuilder text, String call, String ops, String bytes) {
    text.append(String.format(Locale.ROOT, "%7s %9s %13s  ", call, ops, bytes));
  }
}

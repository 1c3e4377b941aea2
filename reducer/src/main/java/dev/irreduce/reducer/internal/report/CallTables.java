package dev.irreduce.reducer.internal.report;

import dev.irreduce.oracles.Outcome;
import dev.irreduce.oracles.Tag;
import dev.irreduce.reducer.internal.document.Table;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.evidence.Run;
import dev.irreduce.reducer.internal.evidence.Step;
import dev.irreduce.reducer.internal.judge.Attempt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The report's tables about a run's calls. */
final class CallTables {
  private static final int REJECTED_ROWS = 4;
  private static final int SIGNATURE_COLUMN = 4;
  private static final String SAME = "same as the input";

  private CallTables() {}

  /** The matrix: a row for each step, and for the last few candidates that were rejected. */
  static Table matrix(Run run) {
    List<Attempt> attempts = run.history().attempts();
    List<Attempt> rejected = new ArrayList<>();
    for (int at = attempts.size() - 1; at >= 0 && rejected.size() < REJECTED_ROWS; at--) {
      if (!attempts.get(at).kept() && attempts.get(at).tag() != Tag.OBSERVE) {
        rejected.add(0, attempts.get(at));
      }
    }
    return table(run, rejected);
  }

  static Table ofEveryCall(Run run) {
    return table(run, run.history().attempts().stream().filter(each -> !each.kept()).toList());
  }

  private static Table table(Run run, List<Attempt> rejected) {
    SortedMap<Integer, String[]> rows = new TreeMap<>();
    for (Attempt attempt : rejected) {
      String variant = "call " + attempt.call();
      rows.put(
          attempt.call(),
          row(variant, attempt.hypothesis(), attempt.tag(), attempt.outcome(), "no"));
    }
    for (Step step : run.steps()) {
      boolean isInput = step.number() == 0;
      String variant = isInput ? "input" : "step " + step.number() + " (" + size(step) + ")";
      rows.put(
          step.call(),
          row(
              variant,
              step.hypothesis(),
              step.tag(),
              step.outcome(),
              isInput ? "baseline" : "yes"));
    }
    Table table = new Table("variant", "hypothesis", "oracle", "result", "target signal", "kept?");
    String signature = run.steps().get(0).outcome().signature();
    for (String[] row : rows.values()) {
      if (table.size() > 0
          && row[SIGNATURE_COLUMN].equals(signature)
          && signature.length() > SAME.length()) {
        row[SIGNATURE_COLUMN] = SAME;
      }
      table.add((Object[]) row);
    }
    return table;
  }

  private static String[] row(
      String variant, String hypothesis, Tag tag, Outcome outcome, String kept) {
    return new String[] {
      variant, hypothesis, tag.label(), Text.label(outcome.verdict()), outcome.signature(), kept
    };
  }

  /** A step's size in ops, or in bytes if it has no ops. */
  static String size(Step step) {
    return step.ops() > 0 ? Text.count(step.ops(), "op") : Text.count(step.bytes(), "byte");
  }

  /** The calls and gains of each kind of edit. */
  static Table ofEdits(Run run) {
    Map<String, long[]> totals = new LinkedHashMap<>();
    int ops = run.steps().get(0).ops();
    int bytes = run.steps().get(0).bytes();
    for (Attempt attempt : run.history().attempts()) {
      long[] total = totals.computeIfAbsent(attempt.pass(), pass -> new long[4]);
      total[0]++;
      if (attempt.kept()) {
        total[1]++;
        total[2] += ops - attempt.ops();
        total[3] += bytes - attempt.bytes();
        ops = attempt.ops();
        bytes = attempt.bytes();
      }
    }
    Table table = new Table("edit", "calls", "gains", "ops removed", "bytes removed");
    totals.forEach((pass, total) -> table.add(pass, total[0], total[1], total[2], total[3]));
    return table;
  }
}

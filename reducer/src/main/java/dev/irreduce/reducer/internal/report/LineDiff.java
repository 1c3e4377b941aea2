package dev.irreduce.reducer.internal.report;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.patch.Patch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;

/** The difference between two texts, by lines, in time that is linear in their size. */
final class LineDiff {
  /** Aligning takes the number of lines times the number of changes, so the latter is capped. */
  private static final int MOST_CHANGES = 400;

  private static final int CONTEXT = 2;
  private static final int WIDTH = 300;

  private LineDiff() {}

  /** A unified diff without file names, cut off after so many lines; empty for equal lines. */
  static String between(String before, String after, int mostLines) {
    List<String> old = lines(before);
    List<String> fresh = lines(after);
    List<String> lines =
        Math.abs(old.size() - fresh.size()) > MOST_CHANGES
            ? unaligned(old, fresh)
            : aligned(old, fresh);
    StringBuilder text = new StringBuilder();
    for (String line : lines.subList(0, Math.min(lines.size(), mostLines))) {
      text.append(Text.clip(line, WIDTH)).append('\n');
    }
    if (lines.size() > mostLines) {
      text.append('[').append(Text.count(lines.size() - mostLines, "more line")).append("]\n");
    }
    return text.toString();
  }

  private static List<String> lines(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split("\n"));
  }

  private static List<String> aligned(List<String> old, List<String> fresh) {
    try {
      Patch<String> patch = DiffUtils.diff(old, fresh, new Guard());
      List<String> lines = UnifiedDiffUtils.generateUnifiedDiff("", "", old, patch, CONTEXT);
      return lines.subList(Math.min(2, lines.size()), lines.size());
    } catch (CancellationException tooManyChanges) {
      return unaligned(old, fresh);
    }
  }

  private static List<String> unaligned(List<String> old, List<String> fresh) {
    List<String> removed = surplus("-", old, fresh);
    List<String> added = surplus("+", fresh, old);
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "@@ too many changes to align: %s added, %s removed, order ignored @@",
            Text.count(added.size(), "line"),
            Text.number(removed.size())));
    // The added lines come first, as they are few and would otherwise be cut off.
    lines.addAll(added);
    lines.addAll(removed);
    return lines;
  }

  /** The lines that one text has more often than the other. */
  private static List<String> surplus(String sign, List<String> lines, List<String> others) {
    Map<String, Integer> unmatched = new HashMap<>();
    for (String line : others) {
      unmatched.put(line, unmatched.getOrDefault(line, 0) + 1);
    }
    List<String> surplus = new ArrayList<>();
    for (String line : lines) {
      int left = unmatched.getOrDefault(line, 0);
      if (left == 0) {
        surplus.add(sign.concat(line));
      } else {
        unmatched.put(line, left - 1);
      }
    }
    return surplus;
  }

  /** Myers's algorithm takes one step for each changed line. */
  private static final class Guard implements DiffAlgorithmListener {
    @Override
    public void diffStart() {}

    @Override
    public void diffStep(int changes, int most) {
      if (changes > MOST_CHANGES) {
        throw new CancellationException();
      }
    }

    @Override
    public void diffEnd() {}
  }
}

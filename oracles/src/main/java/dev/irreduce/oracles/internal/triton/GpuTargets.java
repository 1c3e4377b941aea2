package dev.irreduce.oracles.internal.triton;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the names of GPU architectures, such as {@code sm90}, {@code cuda:90} or {@code gfx942}.
 */
public final class GpuTargets {
  private static final Pattern TARGET =
      Pattern.compile("\\b(?:cuda:\\d{2,3}|sm_?\\d{2,3}[af]?|gfx\\d[0-9a-f]{2,3})\\b");

  /**
   * How a target starts in IR. Looking for these is much faster than searching with the pattern.
   */
  private static final List<String> STARTS = List.of("\"cuda:", "\"sm_", "\"gfx", ":gfx");

  private GpuTargets() {}

  public static List<String> inWords(List<String> words) {
    return TARGET.matcher(String.join(" ", words)).results().map(MatchResult::group).toList();
  }

  public static List<String> inIr(String text) {
    List<String> targets = new ArrayList<>();
    Matcher matcher = TARGET.matcher(text);
    for (String start : STARTS) {
      for (int at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
        if (matcher.region(at + 1, text.length()).lookingAt()) {
          targets.add(matcher.group());
        }
      }
    }
    return targets;
  }
}

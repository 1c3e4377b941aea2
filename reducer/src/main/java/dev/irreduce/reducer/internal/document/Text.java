package dev.irreduce.reducer.internal.document;

import java.util.List;
import java.util.Locale;

/** Small helpers for text that people read. */
public final class Text {
  private Text() {}

  /** The number with a comma between thousands. */
  public static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** The number and the noun, as in "1 op" or "1,200 ops". */
  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  public static String label(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  /** The text, cut to the width and ending in three dots if it is longer. */
  public static String clip(String text, int width) {
    if (text.length() <= width) {
      return text;
    }
    int end = width - 3;
    return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "...";
  }

  /** Replaces control characters and invisible ones by their codes. Tabs and newlines stay. */
  public static String visible(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (char c : text.replace("\r\n", "\n").toCharArray()) {
      if ((c >= ' ' && c <= '~') || c == '\n' || c == '\t' || !isHidden(c)) {
        shown.append(c);
      } else {
        shown.append("\\u{").append(Integer.toHexString(c)).append('}');
      }
    }
    return shown.toString();
  }

  private static boolean isHidden(char c) {
    int type = Character.getType(c);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }

  /** {@link #visible}, on one line. */
  public static String oneLine(String text) {
    return visible(text).replace('\n', ' ').replace('\t', ' ').strip();
  }

  /** The start of a text within the limits, and a last line that says so if there is more. */
  public static String head(String text, int mostLines, int mostChars) {
    int end = 0;
    for (int line = 0; line < mostLines && end < text.length(); line++) {
      int next = text.indexOf('\n', end);
      end = next < 0 ? text.length() : next + 1;
    }
    if (end == text.length() && end <= mostChars) {
      return text;
    }
    return clip(text.substring(0, end), mostChars).stripTrailing() + "\n[cut short]";
  }

  /** The first and last lines of a tool's output, as the cause of a failure may be in either. */
  public static String ends(String text, int mostLines, int width) {
    List<String> lines = text.stripTrailing().lines().toList();
    int skipped = Math.max(0, lines.size() - mostLines);
    int first = mostLines * 2 / 3;
    StringBuilder shown = new StringBuilder();
    for (int line = 0; line < lines.size(); line++) {
      if (line < first || line >= first + skipped) {
        shown.append(clip(lines.get(line), width)).append('\n');
      } else if (line == first) {
        shown.append('[').append(count(skipped, "more line")).append("]\n");
      }
    }
    return shown.toString();
  }
}

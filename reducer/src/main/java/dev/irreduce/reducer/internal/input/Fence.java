package dev.irreduce.reducer.internal.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Markdown code block.
 *
 * @param from its first line, after the opening fence
 * @param to the line of the closing fence, or the number of lines if there is none
 */
record Fence(String language, int from, int to) {
  private static final Pattern MARK = Pattern.compile("(`{3,}+|~{3,}+)\\s*+([\\w+-]*+)[^`^]*+");

  /** A line of tildes is also how compilers underline, so it needs a language or a partner. */
  static List<Fence> in(TextLines lines) {
    List<Fence> fences = new ArrayList<>();
    String raw = lines.source.raw();
    if (!raw.contains("```") && !raw.contains("~~~")) {
      return fences;
    }
    for (int line = 0; line < lines.count(); line++) {
      Matcher open = MARK.matcher(lines.head(line));
      if (open.matches()) {
        int close = line + 1;
        while (close < lines.count() && !lines.head(close).startsWith(open.group(1))) {
          close++;
        }
        if (close < lines.count() || !open.group(2).isEmpty() || open.group().startsWith("`")) {
          fences.add(new Fence(open.group(2).toLowerCase(Locale.ROOT), line + 1, close));
          line = close;
        }
      }
    }
    return fences;
  }

  boolean isMarkedAsIr() {
    return language.endsWith("ir");
  }
}

package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.internal.syntax.Source;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces the odd spaces and line ends that editors, terminals and web pages leave, and that MLIR
 * rejects. Strings and comments keep theirs.
 */
final class Spacing {
  /** What to replace, as a pattern of bytes, and the note that tells the user. */
  private record Rule(Pattern bytes, String replacement, String note) {
    Rule(String bytes, String replacement, String note) {
      this(Pattern.compile(bytes), replacement, note);
    }
  }

  private static final String CR_NOTE = "converted line ends from CR to LF";
  private static final List<Rule> RULES =
      List.of(
          new Rule("\\r(?!\\r?\\n)", "\n", CR_NOTE),
          new Rule("\\xef\\xbb\\xbf", "", "skipped a byte order mark"),
          // The last choice is the no-break space of Latin-1.
          new Rule(
              "\\xc2\\xa0|\\xe2\\x80[\\x80-\\x8a\\xaf]|\\xe3\\x80\\x80|(?<![\\x80-\\xff&&[^\\xa0]])\\xa0",
              " ",
              "replaced no-break or wide spaces with plain ones"),
          // The last choice is the end-of-file mark of DOS.
          new Rule(
              "\\xe2\\x80[\\x8b-\\x8f]|\\xe2\\x81\\xa0|\\e\\[[\\d;]*[mK]|\\x1a",
              "",
              "removed colour codes or invisible characters"));

  private Spacing() {}

  static Source plain(Source source, Consumer<String> notes) {
    // With no LF at all, one quote that is never closed would hide the rest of the file.
    boolean onlyCr = source.raw().indexOf('\n') < 0 && source.raw().indexOf('\r') >= 0;
    String raw = onlyCr ? source.raw().replace('\r', '\n') : source.raw();
    Set<String> changes = new LinkedHashSet<>(onlyCr ? List.of(CR_NOTE) : List.of());
    List<Matcher> matchers = RULES.stream().map(rule -> rule.bytes().matcher(raw)).toList();
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (int at = nextOdd(raw, 0); at < raw.length(); at = nextOdd(raw, Math.max(at + 1, copied))) {
      for (int i = 0; i < RULES.size() && copied <= at; i++) {
        Matcher match = matchers.get(i).region(at, raw.length()).useTransparentBounds(true);
        if (match.lookingAt()) {
          result.append(raw, copied, at).append(RULES.get(i).replacement());
          copied = match.end();
          changes.add(RULES.get(i).note());
        }
      }
    }
    changes.forEach(notes);
    return changes.isEmpty()
        ? source
        : source.withRaw(result.append(raw, copied, raw.length()).toString());
  }

  /** Finds the next byte that is not plain ASCII, outside strings and comments. */
  private static int nextOdd(String raw, int from) {
    int at = from;
    while (at < raw.length()) {
      char c = raw.charAt(at);
      if (c == '"') {
        at = Nesting.afterString(raw, at);
      } else if (c == '/' && raw.startsWith("//", at)) {
        at = Nesting.lineEnd(raw, at);
      } else if ((c >= ' ' && c <= '~') || c == '\n' || c == '\t' || raw.startsWith("\r\n", at)) {
        at++;
      } else {
        break;
      }
    }
    return at;
  }
}

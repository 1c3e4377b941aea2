package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.internal.syntax.Source;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces the line ends and spaces that editors, terminals and web pages leave, and that MLIR
 * rejects or that would hide where a line starts. Strings and comments keep theirs.
 */
final class Spacing {
  /** In UTF-8: no-break, typographic and ideographic spaces. In Latin-1: the no-break space. */
  private static final Pattern SPACE =
      Pattern.compile(
          "\\xc2\\xa0|\\xe2\\x80[\\x80-\\x8a\\xaf]|\\xe3\\x80\\x80|(?<![\\x80-\\xff&&[^\\xa0]])\\xa0");

  /** Zero-width characters, byte order marks, terminal colours and the end-of-file mark of DOS. */
  private static final Pattern INVISIBLE =
      Pattern.compile(
          "\\xe2\\x80[\\x8b-\\x8f]|\\xe2\\x81\\xa0|\\xef\\xbb\\xbf|\\e\\[[\\d;]*[mK]|\\x1a");

  private final String raw;
  private final Matcher space;
  private final Matcher invisible;
  private final StringBuilder result = new StringBuilder();
  private final Set<String> done = new LinkedHashSet<>();
  private int copied;

  private Spacing(String raw) {
    this.raw = raw;
    space = SPACE.matcher(raw).useTransparentBounds(true);
    invisible = INVISIBLE.matcher(raw);
  }

  static Source plain(Source source, Consumer<String> notes) {
    Spacing spacing = new Spacing(source.raw());
    spacing.scan();
    spacing.done.forEach(notes);
    return spacing.done.isEmpty() ? source : source.withRaw(spacing.finish());
  }

  private void scan() {
    // Without any LF, a quote that is never closed would hide the rest of the file.
    boolean onlyReturns = raw.indexOf('\n') < 0 && raw.indexOf('\r') >= 0;
    for (int at = 0; at < raw.length(); ) {
      char c = raw.charAt(at);
      if (c == '"' && !onlyReturns) {
        at = Quoting.afterString(raw, at);
      } else if (c == '"') {
        at += Quoting.afterString(raw.substring(at, Quoting.lineEnd(raw, at)), 0);
      } else if (c == '/' && raw.startsWith("/", at + 1)) {
        at = Quoting.lineEnd(raw, at);
      } else {
        at = (c >= ' ' && c <= '~') || c == '\n' ? at + 1 : respell(at);
      }
    }
  }

  private int respell(int at) {
    if (raw.charAt(at) == '\r') {
      return raw.startsWith("\r\n", at) || raw.startsWith("\r\r\n", at)
          ? at + 1
          : replace(at, at + 1, "\n", "converted line ends from CR to LF");
    }
    if (space.region(at, raw.length()).lookingAt()) {
      return replace(at, space.end(), " ", "replaced no-break or wide spaces with plain ones");
    }
    return invisible.region(at, raw.length()).lookingAt()
        ? replace(at, invisible.end(), "", "removed colour codes or invisible characters")
        : at + 1;
  }

  private int replace(int from, int to, String text, String note) {
    result.append(raw, copied, from).append(text);
    done.add(note);
    copied = to;
    return to;
  }

  private String finish() {
    return result.append(raw, copied, raw.length()).toString();
  }
}

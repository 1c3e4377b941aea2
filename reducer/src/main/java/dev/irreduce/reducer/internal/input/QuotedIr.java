package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Unpacks IR that is one string of JSON or Python, as a log or a debugger shows it. */
final class QuotedIr {
  /** A region's brace, an escaped line break, and the start of an op. */
  private static final Pattern ESCAPED_REGION =
      Pattern.compile("\\{(?:\\\\r)?\\\\n(?: +|\\\\t)(?:[%^]|\\\\?\"|\\w+\\.\\w|\\w+ [%@]|return)");

  private QuotedIr() {}

  /** The string's contents in the place of its line, unless the text has IR that is not quoted. */
  static Source unquoted(Source source, FactTable facts, Consumer<String> notes) {
    String raw = source.raw();
    Matcher region = ESCAPED_REGION.matcher(raw);
    if (!(raw.contains("{\\n") || raw.contains("{\\r\\n"))
        || !region.find()
        || hasPlainIr(source, facts)) {
      return source;
    }
    int lineStart = raw.lastIndexOf('\n', region.start()) + 1;
    int lineEnd = Nesting.lineEnd(raw, region.start());
    for (int open = lineStart; open < region.start(); open++) {
      char quote = raw.charAt(open);
      if (quote == '"' || quote == '\'') {
        StringBuilder text = new StringBuilder();
        int close = readString(raw, open, lineEnd, text);
        if (close > region.start()) {
          notes.accept("read the IR out of the string on line " + source.line(open));
          return source.withRaw(raw.substring(0, lineStart) + text + raw.substring(lineEnd));
        }
        open = close;
      }
    }
    return source;
  }

  private static boolean hasPlainIr(Source source, FactTable facts) {
    TextLines lines = new TextLines(source);
    for (int line = 0; line < lines.count(); line++) {
      if (LineKind.of(lines.head(line), facts) == LineKind.IR) {
        return true;
      }
    }
    return false;
  }

  /** Adds the string that starts at a quote to {@code text}, and returns where it ends. */
  private static int readString(String raw, int open, int limit, StringBuilder text) {
    int at = open + 1;
    for (; at < limit && raw.charAt(at) != raw.charAt(open); at++) {
      char c = raw.charAt(at);
      if (c != '\\' || at + 1 == limit) {
        text.append(c);
      } else if (raw.substring(at + 1, Math.min(at + 6, limit)).matches("u\\p{XDigit}{4}")) {
        text.append(Source.encode(Character.toString(Integer.parseInt(raw, at + 2, at + 6, 16))));
        at += 5;
      } else {
        int known = "nrt".indexOf(raw.charAt(++at));
        text.append(known < 0 ? raw.charAt(at) : "\n\r\t".charAt(known));
      }
    }
    return at;
  }
}

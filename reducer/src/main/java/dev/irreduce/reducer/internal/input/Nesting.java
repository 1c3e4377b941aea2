package dev.irreduce.reducer.internal.input;

/**
 * Counts open brackets, a few lines at a time. The parser cannot do this job: which lines to read
 * depends on the count so far, and the lines between them may be a log.
 */
final class Nesting {
  private final String raw;

  /** The open brackets, outermost first. All but the angle brackets are written as '('. */
  private final StringBuilder open = new StringBuilder();

  Nesting(String raw) {
    this.raw = raw;
  }

  int depth() {
    return open.length();
  }

  /** Reads whole lines. Returns the offset of the first bracket deeper than the limit, or -1. */
  int read(int from, int to, int limit) {
    for (int at = from; at < to; at++) {
      switch (raw.charAt(at)) {
        case '"' -> at = afterString(raw, at) - 1;
        case '/' -> at = isComment(at) ? lineEnd(raw, at) - 1 : at;
        case '(', '[', '{' -> open.append('(');
        case ')', ']', '}' -> open.setLength(Math.max(open.lastIndexOf("("), 0));
        case '<' -> open.append(isComparison(at) ? "" : "<");
        case '>' -> open.setLength(depth() - (inAngle() && !raw.startsWith("->", at - 1) ? 1 : 0));
        default -> {
          continue;
        }
      }
      if (depth() > limit) {
        return at;
      }
    }
    return -1;
  }

  private boolean inAngle() {
    return depth() > 0 && open.charAt(depth() - 1) == '<';
  }

  private boolean isComparison(int angle) {
    return raw.startsWith("=", angle + 1) || raw.startsWith(" ", angle - 1);
  }

  /** In {@code !d.t<a // b>} the slashes belong to the type. */
  private boolean isComment(int slash) {
    return raw.startsWith("//", slash)
        && !(inAngle() && raw.substring(slash, lineEnd(raw, slash)).contains(">"));
  }

  /** The offset after the string that starts at a quote. An unclosed string ends with its line. */
  static int afterString(String raw, int quote) {
    for (int at = quote + 1; at < raw.length(); at++) {
      char c = raw.charAt(at);
      if (c == '"' || c == '\n') {
        return c == '"' ? at + 1 : at;
      }
      if (c == '\\' && !raw.startsWith("\n", at + 1)) {
        at++;
      }
    }
    return raw.length();
  }

  /** The offset of the next CR or LF, or the length of the text. */
  static int lineEnd(String raw, int from) {
    int at = from;
    while (at < raw.length() && raw.charAt(at) != '\n' && raw.charAt(at) != '\r') {
      at++;
    }
    return at;
  }
}

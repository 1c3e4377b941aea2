package dev.irreduce.reducer.internal.input;

/** Counts open brackets line by line, without needing the text to be IR. */
final class Nesting {
  private final String raw;
  private final StringBuilder open = new StringBuilder();

  Nesting(String raw) {
    this.raw = raw;
  }

  int depth() {
    return open.length();
  }

  /** Takes in whole lines. Stops at a bracket that goes over the limit and returns it, or -1. */
  int read(int from, int to, int limit) {
    for (int at = from; at < to; at++) {
      switch (raw.charAt(at)) {
        case '"' -> at = Quoting.afterString(raw, at) - 1;
        case '/' -> at = isComment(at) ? Quoting.lineEnd(raw, at) - 1 : at;
        case '(', '[', '{' -> open.append('(');
        case ')', ']', '}' -> open.setLength(Math.max(open.lastIndexOf("("), 0));
        case '<' -> open.append(isComparison(at) ? "" : "<");
        case '>' -> open.setLength(depth() - (inAngle() && !raw.startsWith("->", at - 1) ? 1 : 0));
        default -> {}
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
        && !(inAngle() && raw.substring(slash, Quoting.lineEnd(raw, slash)).contains(">"));
  }
}

package dev.irreduce.reducer.internal.input;

/** Steps over strings and comments, for scans of text that may not be IR throughout. */
final class Quoting {
  private Quoting() {}

  /** The offset after the string that starts here, or that of the end of its line. */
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

package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.internal.syntax.Source;
import java.util.BitSet;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** The lines of a text, counted from 0. */
final class TextLines {
  /** How many bytes of a line are looked at. One line can hold a gigabyte of weights. */
  private static final int HEAD = 400;

  final Source source;
  private final String raw;
  private final IntArrayList starts = new IntArrayList();

  TextLines(Source source) {
    this.source = source;
    raw = source.raw();
    for (int at = 0; at < raw.length(); ) {
      starts.add(at);
      int newline = raw.indexOf('\n', at);
      at = newline < 0 ? raw.length() : newline + 1;
    }
  }

  int count() {
    return starts.size();
  }

  /** The offset of a line, or the length of the text for a line past the last. */
  int start(int line) {
    return line < count() ? starts.get(line) : raw.length();
  }

  /** The offset of the CR or LF that ends a line, or the length of the text. */
  int end(int line) {
    int next = start(line + 1);
    return raw.startsWith("\r\n", next - 2)
        ? next - 2
        : raw.startsWith("\n", next - 1) ? next - 1 : next;
  }

  /** In bytes, without the line's end. */
  int length(int line) {
    return end(line) - start(line);
  }

  /** The first byte of a line, which may be its line end. */
  char first(int line) {
    return raw.charAt(start(line));
  }

  /** The start of a line, without white space around it. Empty for a line past the last. */
  String head(int line) {
    return headFrom(start(line), line);
  }

  /** Like {@link #head}, but of the rest of a line from this offset. */
  String headFrom(int offset, int line) {
    int from = offset;
    int to = start(line + 1);
    while (from < to && raw.charAt(from) <= ' ') {
      from++;
    }
    return raw.substring(from, Math.min(to, from + HEAD)).stripTrailing();
  }

  /** The start of a line, with its indentation. Empty for a line past the last. */
  String indentedHead(int line) {
    return line < count()
        ? raw.substring(start(line), Math.min(end(line), start(line) + HEAD))
        : "";
  }

  /** The last byte of a line that is not white space, or a space. */
  char last(int line) {
    int at = start(line + 1) - 1;
    while (at >= start(line) && raw.charAt(at) <= ' ') {
      at--;
    }
    return at < start(line) ? ' ' : raw.charAt(at);
  }

  /** The text with these lines emptied, so that the others keep their numbers. */
  Source without(BitSet dropped) {
    StringBuilder text = new StringBuilder(raw.length());
    int end = count();
    while (end > 0 && (dropped.get(end - 1) || head(end - 1).isEmpty())) {
      end--;
    }
    for (int line = 0; line < end; line++) {
      if (dropped.get(line)) {
        text.append(raw.startsWith("\r\n", start(line + 1) - 2) ? "\r\n" : "\n");
      } else {
        text.append(raw, start(line), start(line + 1));
      }
    }
    return source.withRaw(text.toString());
  }
}

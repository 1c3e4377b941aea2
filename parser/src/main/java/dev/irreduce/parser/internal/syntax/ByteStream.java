package dev.irreduce.parser.internal.syntax;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.misc.Interval;

/** Feeds one-byte characters to ANTLR without copying them. */
final class ByteStream implements CharStream {
  /** ANTLR caches its decisions only for ASCII, so larger bytes are all shown as this one. */
  private static final int NOT_ASCII = 0x7f;

  private final String bytes;
  private int position;

  ByteStream(String bytes) {
    this.bytes = bytes;
  }

  @Override
  public int LA(int ahead) {
    int at = ahead > 0 ? position + ahead - 1 : position + ahead;
    return at < 0 || at >= bytes.length() ? EOF : Math.min(bytes.charAt(at), NOT_ASCII);
  }

  @Override
  public void consume() {
    position++;
  }

  @Override
  public int index() {
    return position;
  }

  @Override
  public void seek(int index) {
    position = index;
  }

  @Override
  public int size() {
    return bytes.length();
  }

  @Override
  public int mark() {
    return -1;
  }

  @Override
  public void release(int marker) {}

  @Override
  public String getSourceName() {
    return UNKNOWN_SOURCE_NAME;
  }

  @Override
  public String getText(Interval interval) {
    return bytes.substring(interval.a, Math.min(interval.b + 1, bytes.length()));
  }
}

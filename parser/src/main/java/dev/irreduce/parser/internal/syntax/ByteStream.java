package dev.irreduce.parser.internal.syntax;

import java.util.HexFormat;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.misc.Interval;

/** Feeds one-byte characters to ANTLR without copying them. */
final class ByteStream implements CharStream {
  /** ANTLR caches its decisions only for ASCII, so larger bytes are all shown as this one. */
  static final int NOT_ASCII = 0x7f;

  private static final String HEX_STRING = "\"0x";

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
    if (bytes.charAt(position++) == 'x'
        && bytes.startsWith(HEX_STRING, position - HEX_STRING.length())) {
      skipHexDigits();
    }
  }

  /** Skips the digits of a hex string, which can be a gigabyte long and never end a token. */
  private void skipHexDigits() {
    int at = position;
    while (at < bytes.length() && HexFormat.isHexDigit(bytes.charAt(at))) {
      at++;
    }
    position = at;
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

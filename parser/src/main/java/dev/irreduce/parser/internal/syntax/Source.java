package dev.irreduce.parser.internal.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.irreduce.parser.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** The bytes of a file and the name to report them under. They need not be valid UTF-8. */
public final class Source {
  private static final String BYTE_ORDER_MARK = encode("\ufeff");
  private static final int EXCERPT_REACH = 80;

  private final String name;
  private final String raw;
  private volatile @Nullable IntArrayList lineStarts;

  private Source(String name, String raw) {
    this.name = name;
    this.raw = raw;
  }

  public static Source of(String name, byte[] bytes) {
    return new Source(name, new String(bytes, ISO_8859_1));
  }

  public static Source of(String name, String text) {
    return of(name, text.getBytes(UTF_8));
  }

  public static Source read(Path file) throws IOException {
    return new Source(file.toString(), Files.readString(file, ISO_8859_1));
  }

  /**
   * The offset after a UTF-8 byte order mark, or 0. The mark stays in the bytes, so that they print
   * back.
   */
  public static int textStart(String raw) {
    return raw.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
  }

  /** Turns text into its UTF-8 bytes, one per character. */
  public static String encode(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  /** Reads a string that holds one byte per character as UTF-8. */
  public static String decode(String raw) {
    return new String(raw.getBytes(ISO_8859_1), UTF_8);
  }

  public String name() {
    return name;
  }

  public byte[] bytes() {
    return raw.getBytes(ISO_8859_1);
  }

  /** The bytes read as UTF-8. */
  public String text() {
    return decode(raw);
  }

  /** The bytes, one per character, so that string indexes are byte offsets. */
  public String raw() {
    return raw;
  }

  /** Other contents under the same name, given as for {@link #raw}. */
  public Source withRaw(String contents) {
    return new Source(name, contents);
  }

  /** The same contents under another name. */
  public Source named(String other) {
    return new Source(other, raw);
  }

  /** The line, counted from 1, that holds this byte. */
  public int line(int offset) {
    int found = lineStarts().binarySearch(offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The byte at a line and byte column, both counted from 1, or -1 if there is no such line. */
  public int offset(int line, int column) {
    if (line < 1 || line > lineStarts().size()) {
      return -1;
    }
    int start = lineStarts().get(line - 1);
    return start + Math.min(Math.max(column - 1, 0), lineEnd(start) - start);
  }

  /** A message about the text at this byte. */
  public Problem problem(int offset, String message) {
    int line = line(offset);
    int start = lineStarts().get(line - 1);
    int from = Math.max(start, offset - EXCERPT_REACH);
    String before = decode(raw.substring(from, offset));
    String rest = decode(raw.substring(offset, Math.min(lineEnd(offset), offset + EXCERPT_REACH)));
    String excerpt = (before + rest).stripTrailing().replaceAll("[\\p{Cc}&&[^\t]]", "?");
    String caret = before.replaceAll("[^\t]", " ") + "^";
    return new Problem(name, line, offset - start + 1, decode(message), excerpt + "\n" + caret);
  }

  private int lineEnd(int offset) {
    int end = raw.indexOf('\n', offset);
    return end < 0 ? raw.length() : end;
  }

  private IntArrayList lineStarts() {
    IntArrayList starts = lineStarts;
    if (starts == null) {
      starts = IntArrayList.newListWith(0);
      for (int at = raw.indexOf('\n'); at >= 0; at = raw.indexOf('\n', at + 1)) {
        starts.add(at + 1);
      }
      lineStarts = starts;
    }
    return starts;
  }
}

package dev.irreduce.parser.internal.syntax;

import dev.irreduce.parser.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of a text, addressed by index, with brackets paired. White space and comments lie in
 * the gaps. Every string in and out of this class holds one byte of the file per character.
 */
public final class Tokens {
  private static final Kind[] KINDS = Kind.values();

  private final String text;
  private final int count;
  private final byte[] kinds;
  private final int[] starts;
  private final int[] ends;
  private final int[] partners;
  private final BitSet lineStarts;
  private final List<Span> comments;
  private final @Nullable Fault fault;
  private final String newline;

  /** For each token, {@link #bracketAround}. Few texts need it, so it is made on demand. */
  private volatile int @Nullable [] enclosing;

  public Tokens(String text) {
    Tokenizer tokenizer = new Tokenizer(text);
    tokenizer.run();
    this.text = text;
    count = tokenizer.count;
    kinds = tokenizer.kinds;
    starts = tokenizer.starts;
    ends = tokenizer.ends;
    partners = tokenizer.partners;
    lineStarts = tokenizer.lineStarts;
    comments = List.copyOf(tokenizer.comments);
    fault = tokenizer.fault;
    int firstBreak = text.indexOf('\n');
    newline = firstBreak > 0 && text.charAt(firstBreak - 1) == '\r' ? "\r\n" : "\n";
  }

  @SuppressWarnings("EnumOrdinal") // The codes never leave memory.
  static byte code(Kind kind) {
    return (byte) kind.ordinal();
  }

  static Kind kindOf(byte code) {
    return KINDS[code];
  }

  /** The first unbalanced bracket or open string, if there is one. */
  public Optional<Fault> fault() {
    return Optional.ofNullable(fault);
  }

  public int count() {
    return count;
  }

  public List<Span> comments() {
    return comments;
  }

  public Kind kind(int token) {
    return token < 0 || token >= count ? Kind.NONE : KINDS[kinds[token]];
  }

  public int start(int token) {
    return token >= count ? text.length() : starts[token];
  }

  public int end(int token) {
    return token < 0 ? 0 : ends[Objects.checkIndex(token, count)];
  }

  /** The bracket that pairs with this one, or -1. */
  public int partner(int token) {
    return token < 0 || token >= count ? -1 : partners[token];
  }

  /** The innermost bracket that is open before this token, or -1. */
  public int bracketAround(int token) {
    int[] found = enclosing;
    if (found == null) {
      found = new int[count];
      for (int at = 0, open = -1; at < found.length; at++) {
        found[at] = open;
        int partner = partners[at];
        open = partner > at ? at : partner >= 0 ? found[partner] : open;
      }
      enclosing = found;
    }
    return found[token];
  }

  /** The token after this one, or after the whole group if this one opens a bracket. */
  public int after(int token) {
    return Math.max(token, partner(token)) + 1;
  }

  /** A bracket group, with its brackets. */
  public Range group(int open) {
    return new Range(open, after(open));
  }

  /** A bracket group, without its brackets. */
  public Range inside(int open) {
    return new Range(open + 1, partner(open));
  }

  /** Whether no token stands before this one on its line. True past the last token. */
  public boolean startsLine(int token) {
    return token >= count || lineStarts.get(token);
  }

  /** Whether no space separates this token from the one before. */
  public boolean touchesPrevious(int token) {
    return token > 0 && end(token - 1) == start(token);
  }

  /** The white space before the first token on this token's line. */
  public String indentation(int token) {
    int start = start(lineStarts.previousSetBit(token));
    int from = start;
    while (from > 0 && (text.charAt(from - 1) == ' ' || text.charAt(from - 1) == '\t')) {
      from--;
    }
    return text.substring(from, start);
  }

  public boolean is(int token, Kind kind) {
    return kind(token) == kind;
  }

  public boolean is(int token, String spelling) {
    return kind(token) != Kind.NONE
        && ends[token] - starts[token] == spelling.length()
        && text.startsWith(spelling, starts[token]);
  }

  /** Whether this is a word with a dialect prefix. */
  public boolean isDotted(int token) {
    return is(token, Kind.WORD) && firstOf(token, '.', '.') < ends[token];
  }

  /** Where a value's name ends, which is before the result number in {@code %pair#1}. */
  public int nameEnd(int token) {
    return firstOf(token, '#', ' ');
  }

  private int firstOf(int token, char one, char other) {
    int at = starts[token];
    while (at < ends[token] && text.charAt(at) != one && text.charAt(at) != other) {
      at++;
    }
    return at;
  }

  /** The whole text. */
  public String text() {
    return text;
  }

  public String text(int token) {
    return text.substring(starts[token], ends[token]);
  }

  public String text(Range range) {
    return text(span(range));
  }

  public String text(Span span) {
    return text.substring(span.start(), span.end());
  }

  /** The text of a token without its sigil and quotes. */
  public String unquoted(int token) {
    int start = is(token, Kind.SYMBOL) ? starts[token] + 1 : starts[token];
    return text.charAt(start) == '"'
        ? text.substring(start + 1, ends[token] - 1)
        : text.substring(start, ends[token]);
  }

  /** The bytes of a range; for an empty one, the point after the token before it. */
  public Span span(Range range) {
    int end = end(range.to() - 1);
    return new Span(range.isEmpty() ? end : start(range.from()), end);
  }

  /** The first token that ends after this offset. */
  public int at(int offset) {
    int found = Arrays.binarySearch(ends, 0, count, offset + 1);
    return found >= 0 ? found : -found - 1;
  }

  /** The first token of this kind in the range, outside nested brackets, or -1. */
  public int find(Range range, Kind kind) {
    for (int token = range.from(); token < range.to(); token = after(token)) {
      if (is(token, kind)) {
        return token;
      }
    }
    return -1;
  }

  /** The parts of a range between commas that lie outside nested brackets. */
  public List<Range> split(Range range) {
    List<Range> items = new ArrayList<>();
    int from = range.from();
    for (int token = from; token < range.to(); token = after(token)) {
      if (is(token, Kind.COMMA)) {
        items.add(new Range(from, token));
        from = token + 1;
      }
    }
    if (from < range.to()) {
      items.add(new Range(from, range.to()));
    }
    return items;
  }

  /** The token after the type that starts here, or the same token if none does. */
  public int typeEnd(int token) {
    int at = token;
    while (is(at, Kind.LPAREN)) {
      at = after(at);
      if (!is(at, Kind.ARROW)) {
        return at;
      }
      at++;
      if (is(at, Kind.LPAREN)) {
        return after(at);
      }
    }
    if (is(at, Kind.WORD) || is(at, Kind.BANG)) {
      at++;
      return is(at, Kind.LESS) && !startsLine(at) ? after(at) : at;
    }
    return is(at, Kind.LESS) ? after(at) : at;
  }

  /** Whether {@code loc(...)} starts here. */
  public boolean isLocation(int token) {
    return is(token + 1, Kind.LPAREN) && is(token, "loc");
  }

  /** The line ending that this text uses. */
  public String newline() {
    return newline;
  }
}

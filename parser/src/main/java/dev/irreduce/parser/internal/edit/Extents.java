package dev.irreduce.parser.internal.edit;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.List;

/** Widens token ranges to the bytes that should go with them, so that edits leave tidy lines. */
public final class Extents {
  private Extents() {}

  /**
   * The bytes to remove with a range: whole lines if it fills them, or else it and the space on one
   * side.
   */
  public static Span of(Tokens tokens, Range range) {
    if (range.isEmpty()) {
      return tokens.span(range);
    }
    int end = tokens.end(range.to() - 1);
    if (!tokens.startsLine(range.from())) {
      boolean hugsPrevious =
          tokens.kind(range.from() - 1).opens() && !tokens.startsLine(range.to());
      boolean wouldJoin =
          tokens.touchesPrevious(range.to())
              && !tokens.kind(range.to()).closes()
              && !tokens.is(range.to(), Kind.COMMA);
      return hugsPrevious
          ? new Span(tokens.start(range.from()), tokens.start(range.to()))
          : new Span(wouldJoin ? tokens.start(range.from()) : tokens.end(range.from() - 1), end);
    }
    if (!tokens.startsLine(range.to())) {
      return new Span(tokens.start(range.from()), tokens.start(range.to()));
    }
    int newline = tokens.text().indexOf('\n', end);
    return new Span(
        lineStart(tokens, range.from()), newline < 0 ? tokens.text().length() : newline + 1);
  }

  public static Span of(Op op) {
    return of(op.tokens(), op.range());
  }

  /** A run of sibling ops, which must not be empty. */
  public static Span of(List<Op> ops) {
    return new Span(of(ops.get(0)).start(), of(ops.get(ops.size() - 1)).end());
  }

  /** Removes tokens. */
  public static Change erase(Tokens tokens, Range range) {
    return Change.delete(of(tokens, range));
  }

  private static int lineStart(Tokens tokens, int token) {
    return tokens.start(token) - tokens.indentation(token).length();
  }

  /** Puts a line of text before an op, whether or not the op itself stays. */
  static Change.Splice insertBefore(Op op, String line) {
    Tokens tokens = op.tokens();
    int first = op.range().from();
    int at = of(op).start();
    String indented =
        at == lineStart(tokens, first) && tokens.startsLine(first)
            ? tokens.indentation(first) + line
            : " " + line;
    return Change.replace(new Span(at, at), indented + tokens.newline());
  }
}

package dev.irreduce.parser.internal.syntax;

import dev.irreduce.parser.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.eclipse.collections.impl.list.mutable.primitive.ByteArrayList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Runs the lexer and pairs up brackets, keeping offsets instead of token objects. */
final class Tokenizer {
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
  private static final Kind[] KIND_OF_TYPE = kindsByType();

  final ByteArrayList kinds = new ByteArrayList();
  final IntArrayList starts = new IntArrayList();
  final IntArrayList ends = new IntArrayList();
  final IntArrayList partners = new IntArrayList();
  final BitSet lineStarts = new BitSet();
  final List<Span> comments = new ArrayList<>();
  @Nullable Fault fault;

  private final String text;
  private final IntArrayList open = new IntArrayList();

  Tokenizer(String text) {
    this.text = text;
  }

  void run() {
    ByteStream stream = new ByteStream(text);
    MlirLexer lexer = new MlirLexer(stream);
    lexer.removeErrorListeners();
    if (text.startsWith(BYTE_ORDER_MARK)) {
      stream.seek(BYTE_ORDER_MARK.length());
    }
    int previousLine = 0;
    for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
      int start = token.getStartIndex();
      int end = token.getStopIndex() + 1;
      if (token.getType() != MlirLexer.COMMENT) {
        lineStarts.set(starts.size(), token.getLine() != previousLine);
        previousLine = token.getLine();
        add(KIND_OF_TYPE[token.getType()], start, end);
      } else if (token.getLine() == previousLine && hidesClosingAngle(start, end)) {
        add(Kind.OTHER, start, start + 2);
        lexer.reset();
        stream.seek(start + 2);
        lexer.setLine(previousLine);
      } else {
        comments.add(new Span(start, end));
      }
    }
    demoteOpenAngles();
    if (open.notEmpty()) {
      int bracket = open.getLast();
      fail(
          starts.get(bracket),
          "'" + spelling(bracket) + "' is never closed; add '" + closer(bracket) + "'");
    }
  }

  /** In {@code !d.t<a // b>} the slashes belong to the type, whose body is free text. */
  private boolean hidesClosingAngle(int start, int end) {
    int line = lineStarts.previousSetBit(starts.size());
    if (open.noneSatisfy(
        angle ->
            angle > line
                && kind(angle) == Kind.LESS
                && (kind(angle - 1) == Kind.BANG || kind(angle - 1) == Kind.HASH))) {
      return false;
    }
    String rest = text.substring(start, end).replace("->", "");
    return rest.chars().filter(c -> c == '>').count() > rest.chars().filter(c -> c == '<').count();
  }

  private void add(Kind kind, int start, int end) {
    int token = starts.size();
    kinds.add(Tokens.code(kind));
    starts.add(start);
    ends.add(end);
    partners.add(-1);
    if (kind.opens()) {
      open.add(token);
    } else if (kind.closes()) {
      close(token, kind);
    } else if (kind == Kind.BAD_STRING) {
      fail(start, "string is never closed; add '\"'");
    }
  }

  private void close(int token, Kind kind) {
    if (kind != Kind.GREATER) {
      demoteOpenAngles();
    }
    if (open.notEmpty() && kind(open.getLast()).closer() == kind) {
      int opener = open.removeAtIndex(open.size() - 1);
      partners.set(opener, token);
      partners.set(token, opener);
    } else if (kind == Kind.GREATER) {
      kinds.set(token, Tokens.code(Kind.OTHER));
    } else if (open.isEmpty()) {
      fail(starts.get(token), "'" + spelling(token) + "' closes nothing; remove it");
    } else {
      int bracket = open.getLast();
      fail(
          starts.get(bracket),
          "'"
              + spelling(bracket)
              + "' is never closed; add '"
              + closer(bracket)
              + "' before the next '"
              + spelling(token)
              + "'");
    }
  }

  /** A '<' that is still open when an outer bracket closes was a comparison, or else a slip. */
  private void demoteOpenAngles() {
    while (open.notEmpty() && kind(open.getLast()) == Kind.LESS) {
      int angle = open.removeAtIndex(open.size() - 1);
      kinds.set(angle, Tokens.code(Kind.OTHER));
      boolean inFreeText = open.anySatisfy(outer -> kind(outer) == Kind.LESS);
      if (!inFreeText
          && angle > 0
          && ends.get(angle - 1) == starts.get(angle)
          && EnumSet.of(Kind.WORD, Kind.BANG, Kind.HASH).contains(kind(angle - 1))) {
        fail(starts.get(angle), "'<' is never closed; add '>'");
      }
    }
  }

  private void fail(int offset, String message) {
    if (fault == null) {
      fault = new Fault(offset, message);
    }
  }

  private Kind kind(int token) {
    return Tokens.kindOf(kinds.get(token));
  }

  private String spelling(int token) {
    return text.substring(starts.get(token), ends.get(token));
  }

  private String closer(int opener) {
    return switch (kind(opener)) {
      case LPAREN -> ")";
      case LSQUARE -> "]";
      case LBRACE -> "}";
      default -> "#-}";
    };
  }

  private static Kind[] kindsByType() {
    Kind[] table = new Kind[MlirLexer.VOCABULARY.getMaxTokenType() + 1];
    Arrays.fill(table, Kind.OTHER);
    for (int type = 1; type < table.length; type++) {
      if (type != MlirLexer.SPACE && type != MlirLexer.COMMENT) {
        table[type] = Kind.valueOf(MlirLexer.VOCABULARY.getSymbolicName(type));
      }
    }
    return table;
  }
}

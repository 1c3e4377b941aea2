package dev.irreduce.parser.internal.syntax;

import dev.irreduce.parser.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.ByteArrayList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Runs the lexer and pairs up brackets, keeping offsets instead of token objects. */
final class Tokenizer {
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

  /** In the body of a dialect's type or attribute, where its '<' is in {@link #open}; else -1. */
  private int body = -1;

  Tokenizer(String text) {
    this.text = text;
  }

  void run() {
    Scanner scanner = new Scanner(text);
    boolean newLine = true;
    int start = Source.textStart(text);
    for (int end; start < text.length(); start = end) {
      int type = scanner.match(start);
      end = scanner.end();
      if (type == MlirLexer.SPACE) {
        newLine |= holdsNewline(start, end);
      } else if (type != MlirLexer.COMMENT) {
        if (newLine) {
          lineStarts.set(starts.size());
        }
        newLine = false;
        if (body >= 0 && isPlainInABody(type, start)) {
          end = start + 1;
          type = text.charAt(start) == '=' ? MlirLexer.EQUALS : MlirLexer.OTHER;
        }
        add(KIND_OF_TYPE[type], start, end);
      } else if (!newLine && hidesClosingAngle(start, end)) {
        end = start + 2;
        add(Kind.OTHER, start, end);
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

  private boolean holdsNewline(int start, int end) {
    for (int at = start; at < end; at++) {
      if (text.charAt(at) == '\n') {
        return true;
      }
    }
    return false;
  }

  /**
   * The body of a dialect's type or attribute is free text. {@code #d.a<%s ^2>} names no value or
   * block, and {@code #d.a<YQ==>} ends in a bracket, not in an arrow.
   */
  private boolean isPlainInABody(int type, int start) {
    return type == MlirLexer.VALUE
        || type == MlirLexer.LABEL
        || (type == MlirLexer.OTHER && text.startsWith("=>", start));
  }

  /** In {@code !d.t<a // b>} the slashes belong to the type, whose body is free text. */
  private boolean hidesClosingAngle(int start, int end) {
    if (body < 0 || open.get(body) < lineStarts.previousSetBit(starts.size())) {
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
      if (body < 0 && kind == Kind.LESS && followsDialectName(token)) {
        body = open.size();
      }
      open.add(token);
    } else if (kind.closes()) {
      close(token, kind);
      body = body < open.size() ? body : -1;
    } else if (kind == Kind.BAD_STRING) {
      fail(start, "string is never closed; add '\"'");
    } else if (kind == Kind.OTHER && !isPrintable(text.charAt(start)) && !inAngles()) {
      fail(
          start,
          "this character is not printable ASCII; MLIR allows it only in strings and comments");
    }
  }

  private boolean followsDialectName(int token) {
    return token > 0
        && ends.get(token - 1) == starts.get(token)
        && (kind(token - 1) == Kind.HASH || kind(token - 1) == Kind.BANG);
  }

  private static boolean isPrintable(char c) {
    return c >= ' ' && c <= '~';
  }

  /** Between angle brackets, a dialect may have any text. */
  private boolean inAngles() {
    return fault == null && open.anySatisfy(outer -> kind(outer) == Kind.LESS);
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

  /**
   * A '<' that is still open when an outer bracket closes is no bracket. It is a comparison, unless
   * it touches a name, as in {@code tensor<4xf32)}, which is an error.
   */
  private void demoteOpenAngles() {
    while (open.notEmpty() && kind(open.getLast()) == Kind.LESS) {
      int angle = open.removeAtIndex(open.size() - 1);
      kinds.set(angle, Tokens.code(Kind.OTHER));
      if (!inAngles()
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

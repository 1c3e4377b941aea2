package dev.irreduce.parser.internal.syntax;

import dev.irreduce.parser.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Runs the lexer and pairs up brackets, keeping offsets instead of token objects. */
final class Tokenizer {
  private static final Kind[] KIND_OF_TYPE = kindsByType();
  private static final int FIRST_CAPACITY = 16;

  /** The first {@link #count} entries of these describe the tokens. */
  byte[] kinds = new byte[FIRST_CAPACITY];

  int[] starts = new int[FIRST_CAPACITY];
  int[] ends = new int[FIRST_CAPACITY];
  int[] partners = new int[FIRST_CAPACITY];
  int count;
  final BitSet lineStarts = new BitSet();
  final List<Span> comments = new ArrayList<>();
  @Nullable Fault fault;

  private final String text;
  private final IntArrayList open = new IntArrayList();

  /** In the body of a dialect's type or attribute, where its '<' is in {@link #open}; else -1. */
  private int body = -1;

  /** The same for the body of a dense or sparse literal. */
  private int literal = -1;

  Tokenizer(String text) {
    this.text = text;
  }

  void run() {
    Scanner scanner = new Scanner(text);
    BulkElements bulk = new BulkElements(text);
    boolean newLine = true;
    int start = Source.textStart(text);
    for (int end; start < text.length(); start = end) {
      if (text.charAt(start) == ' ') {
        end = start + 1; // Half of all matches would be this.
        continue;
      }
      int type = scanner.match(start);
      end = scanner.end();
      if (type == MlirLexer.SPACE) {
        newLine |= holdsNewline(start, end);
      } else if (type != MlirLexer.COMMENT) {
        if (newLine) {
          lineStarts.set(count);
        }
        newLine = false;
        if (body >= 0 && isPlainInABody(type, start)) {
          end = start + 1;
          type = text.charAt(start) == '=' ? MlirLexer.EQUALS : MlirLexer.OTHER;
        }
        int bulkEnd = endsAnElement(count - 1) ? bulk.endOf(start) : -1;
        end = Math.max(end, bulkEnd);
        add(bulkEnd < 0 ? KIND_OF_TYPE[type] : Kind.ELEMENTS, start, end);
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
          starts[bracket],
          "'" + spelling(bracket) + "' is never closed; add '" + closer(bracket) + "'");
    }
  }

  /** Whether a token is a comma in a list of such a literal. */
  private boolean endsAnElement(int token) {
    return literal >= 0 && kind(token) == Kind.COMMA && kind(open.getLast()) == Kind.LSQUARE;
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
    if (body < 0 || open.get(body) < lineStarts.previousSetBit(count)) {
      return false;
    }
    String rest = text.substring(start, end).replace("->", "");
    return rest.chars().filter(c -> c == '>').count() > rest.chars().filter(c -> c == '<').count();
  }

  private void add(Kind kind, int start, int end) {
    int token = count;
    if (count == kinds.length) {
      resize(likelyCount(end));
    }
    kinds[token] = Tokens.code(kind);
    starts[token] = start;
    ends[token] = end;
    partners[token] = -1;
    count++;
    if (kind.opens()) {
      if (body < 0 && kind == Kind.LESS && followsDialectName(token)) {
        body = open.size();
      }
      if (kind == Kind.LESS && (spells(token - 1, "dense") || spells(token - 1, "sparse"))) {
        literal = open.size();
      }
      open.add(token);
    } else if (kind.closes()) {
      close(token, kind);
      body = body < open.size() ? body : -1;
      literal = literal < open.size() ? literal : -1;
    } else if (kind == Kind.BAD_STRING) {
      fail(start, "string is never closed; add '\"'");
    } else if (kind == Kind.OTHER && !isPrintable(text.charAt(start)) && !inAngles()) {
      fail(
          start,
          "this character is not printable ASCII; MLIR allows it only in strings and comments");
    }
  }

  /** Guesses from the text up to this offset how many tokens it has in all, and adds a margin. */
  private int likelyCount(int offset) {
    return (int) Math.min(1.1 * count * text.length() / offset + FIRST_CAPACITY, 4.0 * count);
  }

  private void resize(int capacity) {
    kinds = Arrays.copyOf(kinds, capacity);
    starts = Arrays.copyOf(starts, capacity);
    ends = Arrays.copyOf(ends, capacity);
    partners = Arrays.copyOf(partners, capacity);
  }

  private boolean followsDialectName(int token) {
    return token > 0
        && ends[token - 1] == starts[token]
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
      partners[opener] = token;
      partners[token] = opener;
    } else if (kind == Kind.GREATER) {
      kinds[token] = Tokens.code(Kind.OTHER);
    } else if (open.isEmpty()) {
      fail(starts[token], "'" + spelling(token) + "' closes nothing; remove it");
    } else {
      int bracket = open.getLast();
      fail(
          starts[bracket],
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
      kinds[angle] = Tokens.code(Kind.OTHER);
      if (!inAngles()
          && angle > 0
          && ends[angle - 1] == starts[angle]
          && EnumSet.of(Kind.WORD, Kind.BANG, Kind.HASH).contains(kind(angle - 1))) {
        fail(starts[angle], "'<' is never closed; add '>'");
      }
    }
  }

  private void fail(int offset, String message) {
    if (fault == null) {
      fault = new Fault(offset, message);
    }
  }

  private Kind kind(int token) {
    return Tokens.kindOf(kinds[token]);
  }

  private boolean spells(int token, String word) {
    return token >= 0
        && ends[token] - starts[token] == word.length()
        && text.startsWith(word, starts[token]);
  }

  private String spelling(int token) {
    return text.substring(starts[token], ends[token]);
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

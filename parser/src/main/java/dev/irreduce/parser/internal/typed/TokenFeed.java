package dev.irreduce.parser.internal.typed;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/**
 * Turns a range of a file's tokens into those of the grammar. It finds the keywords, and makes one
 * token of each {@code <...>} after a name. A token's stop index is the offset after its last byte.
 */
final class TokenFeed {
  /** Deeper nesting is not read, so that neither reading nor printing can overflow the stack. */
  static final int MAX_DEPTH = 48;

  /**
   * Each operator of an affine expression adds a level to its tree, so their number is limited too.
   */
  private static final int MAX_AFFINE_TOKENS = 600;

  private static final Pattern DIMENSION =
      Pattern.compile("\\s*((?:\\d{1,18}|[?*]|\\[\\d{1,18}])\\s*x)");
  private static final Map<String, Integer> TYPES =
      IntStream.rangeClosed(1, TypedParser.VOCABULARY.getMaxTokenType())
          .boxed()
          .collect(Collectors.toMap(TypedParser.VOCABULARY::getSymbolicName, type -> type));

  private final Tokens tokens;
  private final List<Token> fed = new ArrayList<>();

  private TokenFeed(Tokens tokens) {
    this.tokens = tokens;
  }

  /**
   * A parser that throws {@link ParseCancellationException} at the first error and prints nothing.
   *
   * @param offset the first byte to read, which after dimensions may be in the middle of a token
   * @param depth how many brackets are already open
   */
  static TypedParser parser(Tokens tokens, Range range, int offset, int depth) {
    TokenFeed feed = new TokenFeed(tokens);
    feed.addAll(range, offset, depth);
    TypedParser parser = new TypedParser(new BufferedTokenStream(new ListTokenSource(feed.fed)));
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    return parser;
  }

  /**
   * The dimensions that start a range, each with its {@code x}. The lexer joins {@code 4x8xf32}.
   */
  static List<Span> dimensions(Tokens tokens, Range range) {
    Span span = tokens.span(range);
    Matcher next = DIMENSION.matcher(tokens.text()).region(span.start(), span.end());
    List<Span> found = new ArrayList<>();
    while (next.lookingAt()) {
      found.add(new Span(next.start(1), next.end()));
      next.region(next.end(), span.end());
    }
    return found;
  }

  private void addAll(Range range, int offset, int outerDepth) {
    int depth = outerDepth;
    int previous = Token.INVALID_TYPE;
    for (int token = tokens.at(offset); token < range.to(); token++) {
      int start = Math.max(offset, tokens.start(token));
      Kind kind = start > tokens.start(token) ? Kind.WORD : tokens.kind(token);
      int type;
      if (kind == Kind.LESS && takesBody(previous) && range.contains(tokens.partner(token))) {
        type = TypedParser.BODY;
        token = tokens.after(token) - 1;
      } else if ((kind == Kind.WORD || kind == Kind.STRING) && isKey(token, range)) {
        type = TypedParser.KEY;
      } else {
        type = kind == Kind.WORD || kind == Kind.OTHER ? bySpelling(token, kind) : typeOf(kind);
        depth += kind.opens() ? 1 : kind.closes() ? -1 : 0;
      }
      if (depth > MAX_DEPTH) {
        throw new ParseCancellationException();
      }
      CommonToken made = new CommonToken(type);
      made.setStartIndex(start);
      made.setStopIndex(tokens.end(token));
      fed.add(made);
      token += type == TypedParser.KEY ? 1 : 0;
      previous = type;
    }
  }

  private static int typeOf(Kind kind) {
    return TYPES.getOrDefault(kind.name(), TypedParser.OTHER);
  }

  private static boolean takesBody(int type) {
    return type == TypedParser.WORD
        || type == TypedParser.BANG
        || type == TypedParser.HASH
        || type == TypedParser.DENSE;
  }

  private boolean isKey(int token, Range range) {
    return range.contains(token + 1)
        && tokens.is(token + 1, Kind.EQUALS)
        && !tokens.is(token + 2, Kind.EQUALS);
  }

  private int bySpelling(int token, Kind kind) {
    int plain = typeOf(kind);
    boolean bracket = tokens.kind(token + 1).opens();
    boolean affine = bracket && tokens.group(token + 1).size() <= MAX_AFFINE_TOKENS;
    return switch (tokens.text(token)) {
      case "+" -> TypedParser.PLUS;
      case "-" -> TypedParser.MINUS;
      case "*" -> TypedParser.STAR;
      case "<=" -> TypedParser.AT_MOST;
      case ">" -> TypedParser.ABOVE;
      case "at" -> TypedParser.AT;
      case "true", "false" -> TypedParser.BOOL;
      case "dense" -> bracket ? TypedParser.DENSE : plain;
      case "loc" -> bracket ? TypedParser.LOC : plain;
      case "callsite" -> bracket ? TypedParser.CALLSITE : plain;
      case "fused" -> bracket ? TypedParser.FUSED : plain;
      case "affine_map" -> affine ? TypedParser.AFFINE_MAP : TypedParser.OTHER;
      case "affine_set" -> affine ? TypedParser.AFFINE_SET : TypedParser.OTHER;
      // Dialects have types of this name too, such as array<4 x i8>.
      case "array" ->
          bracket
                  && tokens.is(token + 2, Kind.WORD)
                  && (tokens.is(token + 3, Kind.COLON) || tokens.is(token + 3, Kind.GREATER))
              ? TypedParser.ARRAY
              : plain;
      default -> plain;
    };
  }
}

package dev.irreduce.parser.internal.model;

import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.List;
import java.util.regex.Pattern;

/** Decides where ops and blocks start and which braces are regions, without knowing the dialect. */
final class Boundaries {
  private static final Pattern BUILTIN_TYPE =
      Pattern.compile("[su]?i\\d+|b?f\\d+\\w*|tf32|index|none|tensor|memref|vector|complex|tuple");
  private static final Pattern TERMINATOR_LIKE =
      Pattern.compile("(.*[._])?(yield|return|terminator|end|output)");

  private final Tokens tokens;
  private final FactTable facts;

  Boundaries(Tokens tokens, FactTable facts) {
    this.tokens = tokens;
    this.facts = facts;
  }

  /** If a result list and '=' start here, the token after them; otherwise -1. */
  int afterResults(int token) {
    int at = token;
    while (tokens.is(at, Kind.VALUE)) {
      at += tokens.is(at + 1, Kind.COLON) && tokens.is(at + 2, Kind.NUMBER) ? 3 : 1;
      if (tokens.is(at, Kind.EQUALS)) {
        return at + 1;
      }
      if (!tokens.is(at++, Kind.COMMA)) {
        break;
      }
    }
    return -1;
  }

  /** If a block label starts here, the token after its colon; otherwise -1. */
  int afterLabel(int token) {
    if (!tokens.is(token, Kind.LABEL)) {
      return -1;
    }
    int colon = tokens.is(token + 1, Kind.LPAREN) ? tokens.after(token + 1) : token + 1;
    return tokens.is(colon, Kind.COLON) ? colon + 1 : -1;
  }

  boolean isAliasDefinition(int token) {
    return (tokens.is(token, Kind.HASH) || tokens.is(token, Kind.BANG))
        && tokens.is(token + 1, Kind.EQUALS);
  }

  /** Whether the token before this one cannot end an op, as a comma or an arrow cannot. */
  boolean isAwaited(int token) {
    return switch (tokens.kind(token - 1)) {
      case COMMA, COLON, EQUALS, ARROW, SCOPE -> true;
      case OTHER -> !tokens.is(token - 1, "?") && !tokens.is(token - 1, ".");
      default -> false;
    };
  }

  /**
   * Whether a custom op has ended before this token.
   *
   * @param complete whether a type or region has just ended, so that an op may start mid-line
   */
  boolean endsOp(Op op, int token, boolean complete, String defaultDialect) {
    boolean lineStart = tokens.startsLine(token);
    boolean free = (lineStart || complete) && !isAwaited(token);
    return switch (tokens.kind(token)) {
      case VALUE -> startsResults(token, lineStart);
      case LABEL ->
          afterLabel(token) >= 0
              && !isAwaited(token)
              && (lineStart || isSureOpStart(afterLabel(token)));
      case STRING -> free && isGenericName(token);
      case WORD -> free && startsNamedOp(op, token, defaultDialect);
      case HASH, BANG -> op.parent() == null && free && isAliasDefinition(token);
      case META_OPEN -> true;
      default -> false;
    };
  }

  private boolean startsResults(int token, boolean lineStart) {
    if (tokens.is(token - 1, Kind.COMMA)) {
      return false;
    }
    int name = afterResults(token);
    if (tokens.isDotted(name)
        || (tokens.is(name, Kind.STRING) && tokens.is(name + 1, Kind.LPAREN))) {
      return lineStart || !isAwaited(token);
    }
    return lineStart && !isAwaited(token) && tokens.is(name, Kind.WORD);
  }

  private boolean isSureOpStart(int token) {
    return afterResults(token) >= 0
        || isGenericName(token)
        || tokens.isDotted(token)
        || (tokens.is(token, Kind.WORD) && facts.isBareOp(tokens.text(token)));
  }

  private boolean isGenericName(int token) {
    return tokens.is(token, Kind.STRING)
        && tokens.is(token + 1, Kind.LPAREN)
        && tokens.is(genericColon(token), Kind.COLON);
  }

  /** Where a generic op with this name token must have the colon before its signature. */
  int genericColon(int name) {
    int at = name + 1;
    for (Kind part : List.of(Kind.LPAREN, Kind.LSQUARE, Kind.LESS, Kind.LPAREN, Kind.LBRACE)) {
      if (tokens.is(at, part)) {
        at = tokens.after(at);
      }
    }
    return at;
  }

  private boolean startsNamedOp(Op current, int token, String defaultDialect) {
    if (tokens.is(token + 1, Kind.EQUALS)) {
      return false;
    }
    String word = tokens.text(token);
    boolean isCall = tokens.is(token + 1, Kind.LPAREN) && tokens.touchesPrevious(token + 1);
    if (tokens.isDotted(token) || (facts.isBareOp(word) && !isCall)) {
      return true;
    }
    if (!tokens.startsLine(token) || BUILTIN_TYPE.matcher(word).matches()) {
      return false;
    }
    if (facts.lists(defaultDialect + "." + word)) {
      return true;
    }
    if (isCall || facts.isClause(word)) {
      return false;
    }
    int deeper = tokens.indentation(token).length() - tokens.indentation(current.from).length();
    if (deeper > 0) {
      return false;
    }
    // The keyword of a further region, such as `default {`, may start a line at the op's own
    // indent.
    return isBare(current) || !opensBraceOnLine(token) || tokens.is(token + 1, Kind.SYMBOL);
  }

  private boolean isBare(Op op) {
    return tokens.is(op.nameToken, Kind.WORD) && !tokens.isDotted(op.nameToken);
  }

  private boolean opensBraceOnLine(int token) {
    for (int at = token + 1; ; at = tokens.after(at)) {
      if (tokens.is(at, Kind.LBRACE)) {
        return true;
      }
      if (tokens.startsLine(at) || tokens.kind(at).closes()) {
        return false;
      }
    }
  }

  /** Whether this brace in a custom op opens a region, not a dictionary or a list. */
  boolean isRegion(Op op, int open) {
    int first = open + 1;
    int close = tokens.partner(open);
    if (tokens.is(open - 1, "attributes")) {
      return false;
    }
    return switch (tokens.kind(first)) {
      case RBRACE ->
          !tokens.is(open - 1, Kind.EQUALS)
              && !tokens.is(close + 1, Kind.COLON)
              && !tokens.is(close + 1, Kind.COMMA)
              && !tokens.is(close + 1, Kind.RPAREN);
      case LABEL -> true;
      case VALUE ->
          tokens.is(afterResults(first), Kind.WORD) || tokens.is(afterResults(first), Kind.STRING);
      case STRING -> tokens.is(first + 1, Kind.LPAREN);
      case WORD -> startsWithOp(op, first, close);
      default -> false;
    };
  }

  private boolean startsWithOp(Op op, int word, int close) {
    if (tokens.is(word + 1, Kind.EQUALS) || tokens.is(word + 1, Kind.COMMA)) {
      return false;
    }
    String name = tokens.text(word);
    if (word + 1 == close) {
      return facts.of(name).has(Trait.TERMINATOR)
          || facts.isBareOp(name)
          || TERMINATOR_LIKE.matcher(name).matches()
          || facts.lists(op.facts.setting(Setting.DEFAULT_DIALECT).orElse("") + "." + name)
          || (tokens.startsLine(word)
              && tokens.startsLine(close)
              && !tokens.is(close + 1, Kind.COLON));
    }
    if (tokens.is(word + 1, Kind.COLON)) {
      return tokens.isDotted(word);
    }
    // Braces that hold only an op name and attributes are no region: `map { arith.addf {...} }
    // ins(`.
    return !(word == op.nameToken + 2
        && tokens.is(word + 1, Kind.LBRACE)
        && tokens.after(word + 1) == close
        && !tokens.startsLine(close + 1)
        && tokens.is(close + 1, Kind.WORD));
  }
}

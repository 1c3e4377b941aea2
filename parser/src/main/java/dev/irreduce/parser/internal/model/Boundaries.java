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
  private static final Pattern LAST_WORD = Pattern.compile(BUILTIN_TYPE + "|true|false");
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

  /** Whether a custom op has ended before this token. */
  boolean endsOp(Op op, int token, String defaultDialect) {
    return switch (tokens.kind(token)) {
      case VALUE -> startsResults(op, token, defaultDialect);
      case LABEL ->
          afterLabel(token) >= 0
              && !isAwaited(token)
              && (tokens.startsLine(token)
                  ? mayStartBlockBody(afterLabel(token))
                  : isSureOpStart(afterLabel(token)));
      case STRING -> isGenericName(token) && isFree(op, token);
      case WORD -> isFree(op, token) && startsNamedOp(op, token, defaultDialect);
      case HASH, BANG -> op.parent() == null && isAliasDefinition(token) && !isAwaited(token);
      case META_OPEN -> true;
      default -> false;
    };
  }

  /**
   * Whether an op's name may stand here. Within a line it may follow an operand, a type, a literal
   * or a bracket. After a keyword it is more often part of the op, as in {@code applies
   * stablehlo.add}, unless it is known to be an op that is of use without results.
   */
  private boolean isFree(Op op, int token) {
    int before = token - 1;
    if (isAwaited(token)) {
      return false;
    }
    if (tokens.startsLine(token)) {
      // In `torch.operator "onnx.Add"(%a) : ...`, the string may have been wrapped and indented.
      return before != op.nameToken || tokens.is(token, Kind.WORD) || !isDeeper(token, op);
    }
    if (!tokens.is(before, Kind.WORD)) {
      return true;
    }
    if (before != op.nameToken
        && (isAwaited(before) || LAST_WORD.matcher(tokens.text(before)).matches())) {
      return true;
    }
    String name = tokens.text(token);
    if (before == op.nameToken && name.startsWith(FactTable.dialectOf(op.name) + ".")) {
      return true;
    }
    return facts.isBareOp(name)
        ? !tokens.is(token + 1, Kind.LPAREN)
        : facts.lists(name) && !facts.of(name).has(Trait.PURE);
  }

  private boolean isDeeper(int token, Op op) {
    return tokens.indentation(token).length() > tokens.indentation(op.from).length();
  }

  /** After {@code ^bb1 :}, a type shows that the label is a successor and starts no block. */
  private boolean mayStartBlockBody(int token) {
    return switch (tokens.kind(token)) {
      case LPAREN, BANG -> false;
      case WORD -> !BUILTIN_TYPE.matcher(tokens.text(token)).matches();
      default -> true;
    };
  }

  private boolean startsResults(Op op, int token, String defaultDialect) {
    if (tokens.is(token - 1, Kind.COMMA)) {
      return false;
    }
    boolean lineStart = tokens.startsLine(token);
    int name = afterResults(token);
    if (tokens.isDotted(name)
        || (tokens.is(name, Kind.STRING) && tokens.is(name + 1, Kind.LPAREN))) {
      return lineStart || !isAwaited(token);
    }
    if (!tokens.is(name, Kind.WORD) || isAwaited(token)) {
      return false;
    }
    String word = tokens.text(name);
    if (facts.isBareOp(word) || facts.lists(defaultDialect + "." + word)) {
      return true;
    }
    // In `affine.for %i = max ...`, the loop's variable may have been wrapped to the next line.
    return lineStart && !(token == op.nameToken + 1 && op.isLoop());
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
    if (tokens.is(token + 1, Kind.EQUALS) || tokens.is(token + 1, Kind.COMMA)) {
      return false;
    }
    String word = tokens.text(token);
    if (facts.has(FactTable.Word.FLAG, word)) {
      return false;
    }
    boolean isCall = tokens.is(token + 1, Kind.LPAREN) && tokens.touchesPrevious(token + 1);
    if (tokens.isDotted(token) || (facts.isBareOp(word) && !isCall)) {
      return true;
    }
    if (BUILTIN_TYPE.matcher(word).matches()) {
      return false;
    }
    if (facts.lists(defaultDialect + "." + word)) {
      return tokens.startsLine(token) || !isCall;
    }
    if (!tokens.startsLine(token)
        || isCall
        || facts.isClause(word)
        || isDeeper(token, current)
        || knowsBareOpsBeside(current, defaultDialect)) {
      return false;
    }
    // The keyword of a further region, such as `default {`, may start a line at the op's own
    // indent.
    return isBare(current) || !opensBraceOnLine(token) || tokens.is(token + 1, Kind.SYMBOL);
  }

  /**
   * Whether the facts list every op that can be written without its dialect next to this one, as
   * they do in a module or a {@code func.func}. Any other word is then a keyword.
   */
  private boolean knowsBareOpsBeside(Op op, String defaultDialect) {
    Op parent = op.parent();
    String host = FactTable.dialectOf(facts.first(FactTable.Word.HOST_FUNCTION).orElse(""));
    return (parent == null || parent.facts.isListed())
        && (op.facts.isListed() || !isBare(op))
        && !defaultDialect.isEmpty()
        && (defaultDialect.equals(facts.topLevelDialect()) || defaultDialect.equals(host));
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

package dev.irreduce.parser.internal.syntax;

/** What a token is. Names match the rules of the lexer grammar. */
public enum Kind {
  VALUE,
  LABEL,
  SYMBOL,
  HASH,
  BANG,
  WORD,
  NUMBER,
  STRING,
  BAD_STRING,
  META_OPEN,
  META_CLOSE,
  LPAREN,
  RPAREN,
  LSQUARE,
  RSQUARE,
  LBRACE,
  RBRACE,
  LESS,
  GREATER,
  ARROW,
  SCOPE,
  COMMA,
  COLON,
  EQUALS,
  OTHER,
  /** Many elements of a dense literal, with their commas and brackets. It has no lexer rule. */
  ELEMENTS,
  /** Stands before the first token and after the last. */
  NONE;

  /** Whether this is an opening bracket. */
  public boolean opens() {
    return closer() != NONE;
  }

  /** Whether this is a closing bracket. */
  public boolean closes() {
    return this == RPAREN
        || this == RSQUARE
        || this == RBRACE
        || this == GREATER
        || this == META_CLOSE;
  }

  Kind closer() {
    return switch (this) {
      case LPAREN -> RPAREN;
      case LSQUARE -> RSQUARE;
      case LBRACE -> RBRACE;
      case LESS -> GREATER;
      case META_OPEN -> META_CLOSE;
      default -> NONE;
    };
  }
}

package dev.irreduce.parser.internal.model;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a value name in a custom op's own text declares an argument or uses a value.
 *
 * <p>The syntax alone cannot tell: {@code ins(%a : T)} is a use and {@code @f(%a : T)} is not. So
 * the scope decides first. A name that is already visible is a use, as MLIR forbids defining it
 * again.
 */
final class HeaderNames {
  /** Where the name is already defined, as seen from the token. */
  enum Known {
    NOWHERE,
    LATER,
    EARLIER,
    /** By this op, as an argument of one of its other regions. */
    BEFORE_ANOTHER_REGION
  }

  private final Tokens tokens;

  HeaderNames(Tokens tokens) {
    this.tokens = tokens;
  }

  /** Decides for one token; {@code next} is the op's first region after it, if any. */
  boolean declares(Op op, int token, Known known, @Nullable Region next) {
    if (op.isGeneric() || tokens.nameEnd(token) < tokens.end(token)) {
      return false;
    }
    boolean typed = tokens.is(token + 1, Kind.COLON);
    if (inSignature(op, token)) {
      return typed || known == Known.NOWHERE;
    }
    if (next == null) {
      // Some ops may leave their region out and still name its arguments.
      return known == Known.NOWHERE
          && op.regions.isEmpty()
          && !op.facts.isKnown()
          && isBound(token);
    }
    if (tokens.is(token + 1, Kind.EQUALS)) {
      return true;
    }
    if (known == Known.EARLIER || declaresItsOwn(next.entry())) {
      return known == Known.NOWHERE && isBound(token);
    }
    if (isBound(token) || (typed && isListed(token) && tokens.typeEnd(token + 2) < next.open)) {
      return known != Known.LATER || isBound(token) || !inGraph(op);
    }
    return known == Known.NOWHERE && (!op.facts.isListed() || typed);
  }

  private boolean declaresItsOwn(Block entry) {
    return entry.labelToken >= 0 && tokens.is(entry.labelToken + 1, Kind.LPAREN);
  }

  /** Whether the token is in the list after a symbol, or in that of named results after it. */
  private boolean inSignature(Op op, int token) {
    if (op.symbolToken < 0 || !op.results.isEmpty() || tokens.is(op.symbolToken - 1, "sym")) {
      return false;
    }
    int list = tokens.find(new Range(op.symbolToken + 1, op.to), Kind.LPAREN);
    if (list < 0 || token < list) {
      return false;
    }
    int arrow = tokens.after(list);
    return token < arrow
        || (tokens.is(arrow, Kind.ARROW)
            && token < tokens.after(arrow + 1)
            && tokens.is(token + 1, Kind.COLON));
  }

  private static boolean inGraph(Op op) {
    for (Op outer = op.parent(); outer != null; outer = outer.parent()) {
      if (outer.has(Trait.GRAPH) || outer.has(Trait.FUNCTION)) {
        return outer.has(Trait.GRAPH);
      }
    }
    return false;
  }

  private boolean isListed(int token) {
    return tokens.kind(token - 1).opens() || tokens.is(token - 1, Kind.COMMA);
  }

  /**
   * Whether the token is the {@code %x} of {@code %x = v}, {@code %x in v}, {@code v as %x}, {@code
   * (%x, %y) in v}.
   */
  private boolean isBound(int token) {
    if (tokens.is(token - 1, "as")
        || (tokens.is(token - 1, Kind.ARROW) && isAfterOperand(token - 1))) {
      return true;
    }
    int after = token + 1;
    while (tokens.is(after, Kind.COMMA) && tokens.is(after + 1, Kind.VALUE)) {
      after += 2;
    }
    if (tokens.is(after, Kind.RPAREN) || tokens.is(after, Kind.RSQUARE)) {
      after++;
    } else if (after > token + 1) {
      return false;
    }
    if (tokens.is(after, Kind.COLON)) {
      after = tokens.typeEnd(after + 1);
    }
    if (tokens.isLocation(after)) {
      after = tokens.after(after + 1);
    }
    return tokens.is(after, Kind.EQUALS) || tokens.is(after, "in");
  }

  private boolean isAfterOperand(int arrow) {
    return tokens.is(arrow - 1, Kind.VALUE);
  }
}

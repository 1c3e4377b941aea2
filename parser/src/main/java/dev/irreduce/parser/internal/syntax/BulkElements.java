package dev.irreduce.parser.internal.syntax;

import java.util.HexFormat;

/**
 * Finds the bulk of weights that are written in decimal, so that it can be one token. As tokens of
 * their own, the numbers would take several times the memory of their text.
 *
 * <p>The bulk is the rest of a list after a comma, if that is long. So in {@code dense<[[1, 2, 3],
 * [4, 5, 6], [7, 8, 9]]>} with long enough rows, one token is {@code 2, 3} and another holds all
 * the later rows. The first number stays a token, as it shows what kind the others are.
 */
final class BulkElements {
  private static final int LEAST_BYTES = 4096;

  /**
   * Besides hexadecimal digits, a list of numbers or of {@code true} and {@code false} has these.
   */
  private static final String IN_A_LITERAL = ",.+-xlrstu";

  private final String text;

  /** The search has come this far and found no bulk, so it need not look there again. */
  private int searched;

  BulkElements(String text) {
    this.text = text;
  }

  /** The end of the bulk that starts at this offset, after a comma in a list; or -1. */
  int endOf(int start) {
    if (start < searched) {
      return -1;
    }
    int depth = 0;
    int end = start;
    int at = start;
    for (; at < text.length() && (depth > 0 || text.charAt(at) != ']'); at++) {
      char c = text.charAt(at);
      if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
        continue;
      }
      if (c == '[' || c == '(') {
        depth++;
      } else if ((c == ']' || c == ')') && depth > 0) {
        depth--;
      } else if (!HexFormat.isHexDigit(c) && IN_A_LITERAL.indexOf(c) < 0) {
        break;
      }
      end = at + 1;
    }
    searched = at;
    return depth == 0 && text.startsWith("]", at) && end - start >= LEAST_BYTES ? end : -1;
  }
}

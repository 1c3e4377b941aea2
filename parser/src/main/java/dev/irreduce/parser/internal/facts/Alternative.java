package dev.irreduce.parser.internal.facts;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Something that could stand in a program in place of what is there, or beside it. {@code reduce
 * explain} tries these. docs/explain.md describes the statement {@code vary}, which gives one.
 *
 * @param dialect the dialect that the text needs
 * @param pattern the ops of that dialect or the types that it fits
 */
public record Alternative(String dialect, Aspect aspect, Pattern pattern, String text) {
  /** What is varied. */
  public enum Aspect {
    /** The text lists ops with the same syntax. Any of them can replace any other. */
    NAME,
    /** The text lists keywords, any of which can replace any other. */
    KEYWORD,
    /** The text is a dictionary or a keyword that the op may have. */
    OPTION,
    /** The text is a type to use in place of one that matches. */
    TYPE,
    /** The text is an op that uses a value whose type matches. */
    USER,
    /** The text is an op that can stand anywhere, and so brings its dialect into a file. */
    NEIGHBOUR
  }

  /** Whether the pattern matches an op, which is given with its dialect's prefix. */
  public boolean fitsOp(String op) {
    return op.startsWith(dialect + ".")
        && pattern.matcher(op.substring(dialect.length() + 1)).matches();
  }

  public List<String> words() {
    return List.of(text.split(" ", -1));
  }
}

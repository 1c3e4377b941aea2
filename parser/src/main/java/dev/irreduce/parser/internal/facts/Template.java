package dev.irreduce.parser.internal.facts;

import java.util.regex.Pattern;

/**
 * How to write a stand-in: an op that makes a value of some type without using other values.
 *
 * @param dialect the dialect that the program must already use, or "builtin"
 * @param purpose what the value is
 * @param type the types that it fits, matched without white space
 * @param text the op, with {@code $type}, {@code $element} and {@code $argument} (a new function
 *     argument of the element type) to fill in
 */
public record Template(String dialect, Purpose purpose, Pattern type, String text) {
  /** What a stand-in's value is. */
  public enum Purpose {
    ZERO,
    ONE,
    /** An ordinary value with any contents, such as a fresh buffer. */
    ANY,
    /** An undefined or opaque value, which some pipelines cannot lower. */
    POISON
  }
}

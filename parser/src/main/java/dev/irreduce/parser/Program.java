package dev.irreduce.parser;

import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.view.Views;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * A file of MLIR text, in any dialect, and its structure. It keeps the bytes that it was read from.
 * It never changes, so any number of threads may use it; an edit gives a new program.
 *
 * <p>Only this library implements the interfaces of this package.
 */
public interface Program {
  /**
   * Parses well-formed text, with the bundled facts.
   *
   * @param name what to call the text in errors, and a candidate's file in a reduction
   * @throws ParseException for the first problem
   */
  static Program parse(String name, String text) {
    return parse(name, text, Facts.bundled());
  }

  /** Parses well-formed text, with the given facts. */
  static Program parse(String name, String text, Facts facts) {
    return Views.parse(Source.of(name, text), facts);
  }

  /** Reads any bytes. What is wrong with them is in {@link #problems}. */
  static Program read(String name, byte[] bytes, Facts facts) {
    return Views.read(Source.of(name, bytes), facts, List.of());
  }

  /** The name that it was read under. */
  String name();

  /** The bytes read as UTF-8. */
  String text();

  /** A copy of the bytes. */
  byte[] bytes();

  /** The first few things that are wrong with the text, in its order. */
  List<Problem> problems(int limit);

  /**
   * Every op at any depth, in the order of the text. Those that the syntax leaves implicit are
   * missing.
   */
  List<Op> ops();

  /** How often each op name occurs. */
  SortedMap<String, Integer> opCounts();

  /**
   * Makes changes, all at once. The text that they do not touch stays byte for byte.
   *
   * @return empty if they clash, or would leave a use undefined or the text malformed
   * @throws IllegalArgumentException if one is about another program
   */
  Optional<Program> apply(List<Change> changes);
}

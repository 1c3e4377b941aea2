package dev.irreduce.reducer.internal.learn;

import dev.irreduce.parser.internal.facts.FactTable;

/**
 * One guessed line of a facts file.
 *
 * @param op the name of the op whose examples led to it
 * @param statement the line, without the word {@code guess}
 * @param source where it comes from, for a person who checks it
 */
record Guess(String op, String statement, String source) {
  /** A guess that an op has these traits or settings. */
  static Guess of(String op, String facts, String source) {
    return new Guess(op, "op " + op.substring(op.indexOf('.') + 1) + " : " + facts, source);
  }

  String dialect() {
    return FactTable.dialectOf(op);
  }
}

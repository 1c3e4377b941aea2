package dev.irreduce.reducer.internal.report;

import dev.irreduce.reducer.internal.util.Text;

/**
 * How much of each thing a report shows.
 *
 * @param rows of a table, and names in a list
 * @param width of a cell, or a line of output
 * @param lines of one diff, or one output
 * @param chars of the reproducer, and of all steps' diffs together
 */
record Limits(int rows, int width, int lines, int chars) {
  static final Limits PAGE = new Limits(1000, 1000, 300, 1 << 20);
  static final Limits TRACKER = new Limits(30, 200, 30, 12_000);

  Limits halved() {
    return new Limits(
        Math.max(2, rows / 2),
        Math.max(20, width / 2),
        Math.max(3, lines / 2),
        Math.max(100, chars / 2));
  }

  Table fit(Table table) {
    return table.abridged(rows, width);
  }

  /** For a value that has a paragraph or block to itself. */
  String fit(String text) {
    return Text.clip(text, chars / 3);
  }
}

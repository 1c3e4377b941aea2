package dev.irreduce.reducer.internal.document;

/**
 * How much of each thing a report shows.
 *
 * @param rows the most rows in a table, or names in a list
 * @param width the most characters in a cell, or in a line of output
 * @param lines the most lines in one diff, or in one output
 * @param chars the most characters in the reproducer, or in all steps' diffs together
 */
public record DisplayLimits(int rows, int width, int lines, int chars) {
  public static final DisplayLimits HTML = new DisplayLimits(1000, 1000, 300, 1 << 20);
  public static final DisplayLimits MARKDOWN = new DisplayLimits(30, 200, 30, 12_000);

  public DisplayLimits halved() {
    return new DisplayLimits(
        Math.max(2, rows / 2),
        Math.max(20, width / 2),
        Math.max(3, lines / 2),
        Math.max(100, chars / 2));
  }

  public Table fit(Table table) {
    return table.abridged(rows, width);
  }

  /** Shortens a value that has a paragraph or block to itself. */
  public String fit(String text) {
    return Text.clip(text, chars / 3);
  }
}

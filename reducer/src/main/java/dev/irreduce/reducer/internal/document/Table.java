package dev.irreduce.reducer.internal.document;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A table of plain text, which also reads as Markdown. */
public final class Table {
  private static final Pattern BLANKS = Pattern.compile("[\\p{Cc}\\s]+");

  private final List<List<String>> given = new ArrayList<>();

  public Table(String... headings) {
    add((Object[]) headings);
  }

  /** Adds a row. Whatever the cells hold stays inside them. */
  public void add(Object... cells) {
    given.add(Arrays.stream(cells).map(Object::toString).toList());
  }

  /** The headings and then each row, with the cells as they were given. */
  List<List<String>> rows() {
    return Collections.unmodifiableList(given);
  }

  /** How many rows there are below the headings. */
  public int size() {
    return given.size() - 1;
  }

  /** A copy with so many of the first and last rows, and with cells no wider than so. */
  public Table abridged(int most, int width) {
    Table table = new Table(given.get(0).toArray(String[]::new));
    int skipped = Math.max(0, size() - most);
    for (int row = 0; row < size(); row++) {
      if (row < most / 2 || row >= most / 2 + skipped) {
        table.given.add(given.get(row + 1).stream().map(cell -> Text.clip(cell, width)).toList());
      } else if (row == most / 2) {
        List<String> gap = new ArrayList<>(Collections.nCopies(given.get(0).size(), ""));
        gap.set(0, "... " + Text.count(skipped, "more row"));
        table.given.add(gap);
      }
    }
    return table;
  }

  private static String flat(String cell) {
    return BLANKS.matcher(cell).replaceAll(" ").replace("|", "\\|");
  }

  @Override
  public String toString() {
    List<List<String>> rows =
        given.stream().map(row -> row.stream().map(Table::flat).toList()).toList();
    int columns = rows.get(0).size();
    int[] widths =
        IntStream.range(0, columns)
            .map(column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0))
            .toArray();
    List<List<String>> all = new ArrayList<>(rows);
    all.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
    return all.stream()
        .map(
            row ->
                IntStream.range(0, columns)
                        .mapToObj(
                            column ->
                                row.get(column)
                                    + " ".repeat(widths[column] - row.get(column).length()))
                        .collect(joining(" | "))
                        .stripTrailing()
                    + "\n")
        .collect(joining());
  }
}

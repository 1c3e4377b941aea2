package dev.irreduce.reducer.internal.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A table of plain text, which also reads as Markdown. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  public Table(String... headings) {
    add((Object[]) headings);
  }

  /** Adds a row. Whatever the cells hold stays inside them. */
  public void add(Object... cells) {
    rows.add(
        Arrays.stream(cells)
            .map(cell -> cell.toString().replaceAll("[\\p{Cc}\\s]+", " ").replace("|", "\\|"))
            .toList());
  }

  @Override
  public String toString() {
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

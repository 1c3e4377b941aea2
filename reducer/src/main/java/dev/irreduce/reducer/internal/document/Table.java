package dev.irreduce.reducer.internal.document;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Rows of plain text under a row of headings. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  /** Where the first cell of a row leads, by the row's position in {@link #rows}. */
  private final Map<Integer, String> links = new HashMap<>();

  public Table(String... headings) {
    add((Object[]) headings);
  }

  /** Adds a row, with one cell for each heading. */
  public void add(Object... cells) {
    rows.add(Arrays.stream(cells).map(Object::toString).toList());
  }

  /** Makes the first cell of the last row a link. The target must not be a user's text. */
  public void link(String target) {
    links.put(size(), target);
  }

  Optional<String> linkOf(int row) {
    return Optional.ofNullable(links.get(row));
  }

  /** The headings and then each row, with the cells as they were given. */
  List<List<String>> rows() {
    return Collections.unmodifiableList(rows);
  }

  /** How many rows there are below the headings. */
  public int size() {
    return rows.size() - 1;
  }

  /**
   * A copy without the middle rows if there are more than {@code most}, and with long cells cut.
   */
  public Table abridged(int most, int width) {
    Table table = new Table(rows.get(0).toArray(String[]::new));
    int skipped = Math.max(0, size() - most);
    for (int row = 0; row < size(); row++) {
      if (row < most / 2 || row >= most / 2 + skipped) {
        table.rows.add(rows.get(row + 1).stream().map(cell -> Text.clip(cell, width)).toList());
      } else if (row == most / 2) {
        List<String> gap = new ArrayList<>(Collections.nCopies(rows.get(0).size(), ""));
        gap.set(0, "... " + Text.count(skipped, "more row"));
        table.rows.add(gap);
      }
    }
    return table;
  }

  /** The table for a terminal. */
  @Override
  public String toString() {
    return aligned(Text::oneLine, (cell, target) -> cell, Integer.MAX_VALUE, "", "");
  }

  /**
   * One line for each row, with the cells padded to form columns, and a rule below the headings.
   *
   * @param escape makes a cell one line that is safe to show
   * @param link makes an escaped cell a link to a target
   * @param widest a longer cell does not widen its column
   * @param left starts each line, as {@code right} ends it
   */
  String aligned(
      UnaryOperator<String> escape,
      BinaryOperator<String> link,
      int widest,
      String left,
      String right) {
    int[] widths = new int[rows.get(0).size()];
    Arrays.fill(widths, 1);
    List<List<String>> lines = new ArrayList<>();
    for (List<String> row : rows) {
      List<String> cells =
          new ArrayList<>(
              row.stream().map(cell -> escape.apply(cell).replace("|", "\\|")).toList());
      linkOf(lines.size()).ifPresent(target -> cells.set(0, link.apply(cells.get(0), target)));
      Arrays.setAll(widths, at -> Math.max(widths[at], Math.min(cells.get(at).length(), widest)));
      lines.add(cells);
    }
    lines.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
    StringBuilder text = new StringBuilder();
    for (List<String> cells : lines) {
      StringJoiner line = new StringJoiner(" | ", left, right);
      for (int at = 0; at < widths.length; at++) {
        line.add(cells.get(at) + " ".repeat(Math.max(0, widths[at] - cells.get(at).length())));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }
}

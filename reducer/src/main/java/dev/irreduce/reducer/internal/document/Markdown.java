package dev.irreduce.reducer.internal.document;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * GitHub's Markdown. A word that could be markup is set as code, which unlike a backslash also
 * keeps a tracker from taking a symbol for a user's name or an alias for a link.
 */
final class Markdown implements Format {
  private static final String HARMLESS = "%(),.;?'\"/=+-";
  private static final Pattern LIST_MARKER = Pattern.compile("[-+=]|\\d+[.)]( |$)");

  /** Columns are aligned, for those who read the source, up to this width. */
  private static final int PADDED = 48;

  private final StringBuilder out = new StringBuilder();

  Markdown(String title) {
    out.append("# ").append(inline(title, false)).append("\n\n");
  }

  @Override
  public void heading(String text) {
    out.append("## ").append(inline(text, false)).append("\n\n");
  }

  @Override
  public void paragraph(String text) {
    String line = inline(text, false);
    if (LIST_MARKER.matcher(line).lookingAt()) {
      out.append("&#").append((int) line.charAt(0)).append(';').append(line, 1, line.length());
    } else {
      out.append(line);
    }
    out.append("\n\n");
  }

  @Override
  public void code(String language, String text) {
    String fence = "`".repeat(Math.max(3, longestTicks(text) + 1));
    out.append(fence).append(isHarmless(language) ? language : "").append('\n');
    out.append(Text.visible(text).stripTrailing()).append('\n').append(fence).append("\n\n");
  }

  @Override
  public void table(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    List<List<String>> lines = new ArrayList<>();
    for (List<String> row : rows) {
      List<String> cells = new ArrayList<>();
      for (int column = 0; column < widths.length; column++) {
        String cell = inline(row.get(column), true);
        widths[column] = Math.max(widths[column], Math.min(cell.length(), PADDED));
        cells.add(cell);
      }
      lines.add(cells);
    }
    List<String> rule = new ArrayList<>();
    for (int width : widths) {
      rule.add("-".repeat(Math.max(1, width)));
    }
    lines.add(1, rule);
    for (List<String> cells : lines) {
      for (int column = 0; column < widths.length; column++) {
        String cell = cells.get(column);
        out.append("| ").append(cell);
        out.append(" ".repeat(Math.max(0, widths[column] - cell.length()) + 1));
      }
      out.append("|\n");
    }
    out.append('\n');
  }

  @Override
  public void plot(Plot plot) {
    code("text", plot.bars());
  }

  @Override
  public void openFold(String title) {
    String line = Text.oneLine(title);
    boolean isPlain = isHarmless(line.replace(": ", " ").replace(" ", ""));
    out.append("<details><summary>").append(isPlain ? "" : "<code>").append(Html.escape(line));
    out.append(isPlain ? "" : "</code>").append("</summary>\n\n");
  }

  @Override
  public void closeFold() {
    out.append("</details>\n\n");
  }

  @Override
  public String finish() {
    return out.toString().stripTrailing() + "\n";
  }

  private static String inline(String text, boolean inTable) {
    List<String> words = new ArrayList<>();
    for (String word : Text.oneLine(text).split(" ", -1)) {
      if (isHarmless(word) || word.equals("<") || (inTable && word.equals("#"))) {
        words.add(word);
      } else if (inTable && word.contains("\\|")) {
        // Parsers disagree on where a cell ends when code holds these two.
        words.add(word.replaceAll("\\p{Punct}", "\\\\$0"));
      } else {
        words.add(span(inTable ? word.replace("|", "\\|") : word));
      }
    }
    return String.join(" ", words);
  }

  private static String span(String word) {
    int longest = longestTicks(word);
    String ticks = "`".repeat(longest + 1);
    return String.join(longest == 0 ? "" : " ", ticks, word, ticks);
  }

  private static boolean isHarmless(String word) {
    for (int at = 0; at < word.length(); at++) {
      char c = word.charAt(at);
      boolean isLast = at == word.length() - 1;
      boolean isInner =
          at > 0
              && !isLast
              && Character.isLetterOrDigit(word.charAt(at - 1))
              && Character.isLetterOrDigit(word.charAt(at + 1));
      if (!Character.isLetterOrDigit(c)
          && HARMLESS.indexOf(c) < 0
          && !(c == '_' && isInner)
          && !(c == ':' && (isLast || isInner))) {
        return false;
      }
    }
    return !word.contains("www.");
  }

  private static int longestTicks(String text) {
    int longest = 0;
    int run = 0;
    for (int at = 0; at < text.length(); at++) {
      run = text.charAt(at) == '`' ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    return longest;
  }

  @Override
  public void subheading(String text) {
    out.append('#');
    heading(text);
  }

  @Override
  public void numbered(List<String> items) {
    for (int i = 0; i < items.size(); i++) {
      out.append(i + 1).append(". ");
      paragraph(items.get(i));
      out.setLength(out.length() - 1);
    }
    out.append('\n');
  }
}

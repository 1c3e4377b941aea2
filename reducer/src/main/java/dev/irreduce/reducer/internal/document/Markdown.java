package dev.irreduce.reducer.internal.document;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.Code;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Node;
import org.commonmark.renderer.markdown.MarkdownRenderer;

/** Writes the blocks of a {@link Document} in GitHub's Markdown. */
final class Markdown {
  private static final MarkdownRenderer RENDERER = MarkdownRenderer.builder().build();

  /** A word ends at a pipe too, as parsers disagree on a pipe inside code inside a table. */
  private static final Pattern WORD = Pattern.compile("[^ |]+");

  /** What could make a word markup or a link. An inner _ or : cannot, nor a : at the end. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "(?U)[^\\p{Alnum} %(),.;?'\"/=+_:-]|www\\.|(?<!\\p{Alnum})(_|:\\S)|_(?!\\p{Alnum})"
              + "|:[^\\p{Alnum} ]");

  /** At the start of a paragraph, such a word would start a list or be a rule. */
  private static final Pattern LIST_MARKER = Pattern.compile("[-+]+|\\d+[.)]");

  /** A longer cell does not widen its column. */
  private static final int WIDEST_COLUMN = 48;

  private Markdown() {}

  static String of(Node node) {
    return RENDERER.render(node).stripTrailing() + "\n";
  }

  /** An inline HTML node is the one that the renderer does not escape a second time. */
  static Node text(String text) {
    HtmlInline escaped = new HtmlInline();
    escaped.setLiteral(inline(text, false));
    return escaped;
  }

  /** commonmark does not align columns, and people read these tables in a terminal. */
  static String table(Table table) {
    return table.aligned(
        cell -> inline(cell, true),
        (cell, target) -> "[" + cell + "](" + target + ")",
        WIDEST_COLUMN,
        "| ",
        " |");
  }

  /**
   * Sets each word that could be markup as code: "drop @main" becomes "drop `@main`". commonmark
   * would use backslashes, with which GitHub still takes a symbol for a user's name.
   */
  private static String inline(String text, boolean inTable) {
    return WORD.matcher(Text.oneLine(text))
        .replaceAll(
            match -> {
              String word = match.group();
              boolean isCode =
                  (MARKUP.matcher(word).find()
                          && !word.equals("<")
                          && !(inTable && word.equals("#")))
                      || (!inTable && match.start() == 0 && LIST_MARKER.matcher(word).matches());
              return Matcher.quoteReplacement(isCode ? RENDERER.render(new Code(word)) : word);
            });
  }

  /** Backticks mean nothing inside an HTML element, so there the whole text is set as code. */
  static String insideHtml(String text) {
    String line = Text.oneLine(text);
    return Html.of(MARKUP.matcher(line).find() ? new Code(line) : Html.text(line));
  }
}

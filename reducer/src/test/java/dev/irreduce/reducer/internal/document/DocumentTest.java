package dev.irreduce.reducer.internal.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;

class DocumentTest {
  private static final List<Extension> TABLES = List.of(TablesExtension.create());
  private static final Pattern TAG = Pattern.compile("<[^>]*>");

  @Provide
  Arbitrary<String> hostile() {
    return Arbitraries.of(
            "<script>",
            "</pre>",
            "</details>",
            "<!--",
            "|",
            "\\",
            "`",
            "```",
            "~~~",
            "&",
            "&amp;",
            "\n",
            "\n\n",
            "\r",
            "\0",
            "\033[2J",
            " ",
            "    ",
            "#",
            "-",
            "1.",
            "+",
            ":",
            "$1",
            "{{title}}",
            ">",
            "<",
            "*",
            "_",
            "=",
            "[a](b)",
            "![",
            "@name",
            "a",
            "\"")
        .list()
        .ofMaxSize(8)
        .map(pieces -> String.join("", pieces) + "z");
  }

  private static Document page(String text) {
    Table table = new Table("one", "two");
    table.add(text, text);
    return new Document(text)
        .heading(text)
        .paragraph(text)
        .numbered(List.of(text, text))
        .table(table)
        .fold(new Document(text).code("text", text))
        .paragraph("end");
  }

  private static String rendered(String markdown) {
    return HtmlRenderer.builder()
        .extensions(TABLES)
        .build()
        .render(Parser.builder().extensions(TABLES).build().parse(markdown))
        .replaceAll("</?code[^>]*>", "");
  }

  private static List<String> tags(String html) {
    return TAG.matcher(html)
        .results()
        .map(tag -> tag.group().replace(" class=\"long\"", ""))
        .toList();
  }

  @Property
  void textStaysTextInMarkdown(@ForAll("hostile") String text) {
    String html = rendered(page(text).markdown());
    assertThat(tags(html)).isEqualTo(tags(rendered(page("plain").markdown())));
    String shown = Html.of(Html.text(text));
    assertThat(html)
        .contains("<p>" + shown + "</p>", "<td>" + shown + "</td>", "<li>" + shown + "</li>");
    assertThat(html).contains("<h2>" + shown + "</h2>", "<summary>" + shown + "</summary>");
  }

  @Property
  void textStaysTextInHtml(@ForAll("hostile") String text) {
    String html = page(text).html();
    // A fold's title is set as code if it could be markup.
    String plainTitle = html.replaceFirst("<summary><code>([^<]*)</code>", "<summary>$1");
    assertThat(tags(plainTitle)).isEqualTo(tags(page("plain").html()));
    assertThat(html).doesNotContainPattern("[\\p{Cc}&&[^\n]]");
  }

  @Property
  void proseGainsNoMarkupButCode(@ForAll("hostile") String text, @ForAll("hostile") String code) {
    String line = text + " `" + code + "`" + text;
    Document page = new Document("t").prose(line).points(List.of(line));
    assertThat(tags(rendered(page.markdown())))
        .containsExactly("<h1>", "</h1>", "<p>", "</p>", "<ul>", "<li>", "</li>", "</ul>");
  }

  @Test
  void proseSetsAWholeQuotationAsCode() {
    Document page = new Document("t").prose("with `memref<f32, 3>` `a`, for @f (`%0`).");
    assertThat(page.markdown()).endsWith("\nwith `memref<f32, 3>` `a`, for `@f` (`%0`).\n");
    assertThat(page.html()).contains("with <code>memref&lt;f32, 3&gt;</code> <code>a</code>, for");
  }

  @Test
  void aSymbolIsNoMentionAndAnAliasNoLink() {
    assertThat(new Document("t").paragraph("drop @main and #1, in a_b").markdown())
        .isEqualTo("# t\n\ndrop `@main` and `#1,` in a_b\n");
  }

  @Test
  void anAddressIsNoLinkAndAWordNoEmoji() {
    assertThat(new Document("t").paragraph("at: http://a.b www.a.b a@b.c :x: a:b").markdown())
        .endsWith("at: `http://a.b` `www.a.b` `a@b.c` `:x:` a:b\n");
  }

  @Test
  void theChangedLinesOfADiffAreMarked() {
    assertThat(new Document("t").code("diff", "-a>-$1\n b>+\n+c").html())
        .contains("<del>-a&gt;-$1</del>\n b&gt;+\n<ins>+c</ins>\n");
  }

  @Test
  void aTableHasAlignedColumnsInATerminalAndInMarkdown() {
    Table table = new Table("a", "b");
    table.add("@x|y", "\033");
    assertThat(table).hasToString("a     | b\n----- | ------\n@x\\|y | \\u{1b}\n");
    assertThat(new Document("t").table(table).markdown())
        .endsWith("| ------- | -------- |\n| `@x`\\|y | `\\u{1b}` |\n");
  }

  @Test
  void anAbridgedTableKeepsBothEndsAndCountsTheRest() {
    Table table = new Table("n");
    IntStream.rangeClosed(1, 10).forEach(table::add);
    assertThat(table.abridged(4, 20).rows().stream().map(row -> row.get(0)))
        .containsExactly("n", "1", "2", "... 6 more rows", "9", "10");
  }
}

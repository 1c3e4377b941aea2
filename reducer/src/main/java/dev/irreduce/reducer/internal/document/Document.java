package dev.irreduce.reducer.internal.document;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.commonmark.node.BulletList;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;

/**
 * A page that can be written as Markdown or as HTML. Every string that it is given is plain text,
 * and never becomes markup in either.
 */
public final class Document {
  /** Text between backticks that only blanks and punctuation touch, so no markup can join it. */
  private static final Pattern CODE = Pattern.compile("(?<=^| | \\()`([^`]+)`(?=[,;:.)]*(?: |$))");

  /** A heading, paragraph, table or the like. Only the form that is asked for is made. */
  private record Block(Supplier<String> markdown, Supplier<String> html) {}

  private final String title;
  private final List<Block> blocks = new ArrayList<>();

  public Document(String title) {
    this.title = title;
  }

  public Document heading(String text) {
    return add(plain -> heading(2, plain.apply(text)));
  }

  public Document subheading(String text) {
    return add(plain -> heading(3, plain.apply(text)));
  }

  public Document paragraph(String text) {
    return add(plain -> holding(new Paragraph(), plain.apply(text)));
  }

  public Document numbered(List<String> items) {
    return add(
        plain -> {
          OrderedList list = new OrderedList();
          list.setTight(true);
          for (String text : items) {
            list.appendChild(holding(new ListItem(), holding(new Paragraph(), plain.apply(text))));
          }
          return list;
        });
  }

  /** A paragraph in which the text between backticks is set as code. */
  public Document prose(String text) {
    return add(plain -> withCode(text, plain));
  }

  /** A list of such paragraphs, with bullets. */
  public Document points(List<String> items) {
    return add(
        plain -> {
          BulletList list = new BulletList();
          list.setTight(true);
          items.forEach(text -> list.appendChild(holding(new ListItem(), withCode(text, plain))));
          return list;
        });
  }

  private static Node withCode(String text, Function<String, Node> plain) {
    Paragraph paragraph = new Paragraph();
    String line = Text.oneLine(text);
    int at = 0;
    for (MatchResult code : CODE.matcher(line).results().toList()) {
      appendSpaced(paragraph, line.substring(at, code.start()), plain);
      paragraph.appendChild(new Code(code.group(1)));
      at = code.end();
    }
    appendSpaced(paragraph, line.substring(at), plain);
    return paragraph;
  }

  /** A node of plain text loses the blanks at its ends, so those get nodes of their own. */
  private static void appendSpaced(Node parent, String text, Function<String, Node> plain) {
    parent.appendChild(new org.commonmark.node.Text(text.startsWith(" ") ? " " : ""));
    if (!text.isBlank()) {
      parent.appendChild(plain.apply(text));
      parent.appendChild(new org.commonmark.node.Text(text.endsWith(" ") ? " " : ""));
    }
  }

  /** Adds lines that are shown as they are. The language {@code diff} gets colours. */
  public Document code(String language, String text) {
    FencedCodeBlock code = fenced(language, text);
    return add(() -> Markdown.of(code), () -> Html.code(code));
  }

  public Document table(Table table) {
    return add(() -> Markdown.table(table), () -> Html.table(table));
  }

  public Document plot(Plot plot) {
    return add(() -> Markdown.of(fenced("text", plot.bars())), plot::svg);
  }

  /** Adds a part of which only the title shows until the reader opens it. */
  public Document fold(Document part) {
    String open = "<details><summary>" + Markdown.insideHtml(part.title) + "</summary>\n";
    add(() -> open, () -> open);
    blocks.addAll(part.blocks);
    return add(() -> "</details>\n", () -> "</details>\n");
  }

  /** The page in GitHub's Markdown. */
  public String markdown() {
    return Markdown.of(heading(1, Markdown.text(title)))
        + blocks.stream().map(block -> "\n" + block.markdown().get()).collect(joining());
  }

  /** The page as one HTML file that needs no other file and no script. */
  public String html() {
    String body = blocks.stream().map(block -> block.html().get()).collect(joining());
    return Html.page(title, Html.of(heading(1, Html.text(title))) + body);
  }

  /** Adds a block, which is built with the format's own way to make a node of plain text. */
  private Document add(Function<Function<String, Node>, Node> block) {
    return add(
        () -> Markdown.of(block.apply(Markdown::text)), () -> Html.of(block.apply(Html::text)));
  }

  private Document add(Supplier<String> markdown, Supplier<String> html) {
    blocks.add(new Block(markdown, html));
    return this;
  }

  private static Node heading(int level, Node text) {
    Heading heading = new Heading();
    heading.setLevel(level);
    return holding(heading, text);
  }

  private static FencedCodeBlock fenced(String language, String text) {
    FencedCodeBlock code = new FencedCodeBlock();
    code.setInfo(language.matches("\\w*") ? language : "");
    code.setLiteral(Text.visible(text).stripTrailing() + "\n");
    return code;
  }

  private static Node holding(Node parent, Node child) {
    parent.appendChild(child);
    return parent;
  }
}

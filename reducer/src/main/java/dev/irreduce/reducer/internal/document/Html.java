package dev.irreduce.reducer.internal.document;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.renderer.html.HtmlRenderer;

/** Writes the blocks of a {@link Document} as HTML, and puts them in a page with its style. */
final class Html {
  private static final HtmlRenderer RENDERER =
      HtmlRenderer.builder()
          .extensions(List.of(TablesExtension.create()))
          .attributeProviderFactory(context -> Html::markLongCell)
          .build();

  /** A line of a diff that starts with + or -. The first line comes right after the tags. */
  private static final Pattern CHANGED_LINE = Pattern.compile("(?m)(?<=^|>)(?:(\\+)|-).*");

  /** The style lets a cell wrap only if it has more characters than this. */
  private static final int SHORT_CELL = 26;

  private Html() {}

  static String of(Node node) {
    return RENDERER.render(node);
  }

  static Node text(String text) {
    return new org.commonmark.node.Text(Text.oneLine(text));
  }

  static String page(String title, String body) {
    String style = Templates.read(Html.class, "page.css");
    return Templates.fill(
        Html.class,
        "page.html.mustache",
        Map.of("title", Text.oneLine(title), "style", style, "body", body));
  }

  static String code(FencedCodeBlock code) {
    return code.getInfo().equals("diff")
        ? CHANGED_LINE
            .matcher(of(code))
            .replaceAll(line -> line.group(1) == null ? "<del>$0</del>" : "<ins>$0</ins>")
        : of(code);
  }

  static String table(Table table) {
    TableBlock block = new TableBlock();
    for (int at = 0; at <= table.size(); at++) {
      TableRow row = new TableRow();
      for (String text : table.rows().get(at)) {
        TableCell cell = new TableCell();
        cell.setHeader(block.getFirstChild() == null);
        Optional<Link> link =
            table
                .linkOf(at)
                .filter(any -> row.getFirstChild() == null)
                .map(to -> new Link(to, null));
        link.ifPresent(cell::appendChild);
        link.map(Node.class::cast).orElse(cell).appendChild(text(text));
        row.appendChild(cell);
      }
      block.appendChild(row);
    }
    return of(block);
  }

  private static void markLongCell(Node node, String tag, Map<String, String> attributes) {
    if (node instanceof TableCell
        && node.getFirstChild() instanceof org.commonmark.node.Text text
        && text.getLiteral().length() > SHORT_CELL) {
      attributes.put("class", "long");
    }
  }
}

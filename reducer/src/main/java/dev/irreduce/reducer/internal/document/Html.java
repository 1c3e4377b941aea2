package dev.irreduce.reducer.internal.document;

import java.util.List;

/** A page that holds its own style, and whose policy forbids scripts and requests. */
final class Html implements Format {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <style>
      :root { color-scheme: light dark; --ink: #1d2329; --faint: #59636e; --paper: #fff; --panel: #f4f6f8;
        --rule: #d3d9df; --added: #d9f5df; --removed: #ffe2df; --first: #0b62c4; --second: #b35900; }
      @media (prefers-color-scheme: dark) {
        :root { --ink: #e3e8ee; --faint: #9aa5b1; --paper: #12161b; --panel: #1b2129;
          --rule: #38414c; --added: #173a24; --removed: #4a2022; --first: #6cb2ff; --second: #f0a552; }
      }
      body { max-width: 68rem; margin: 0 auto; padding: 1rem 1rem 4rem; color: var(--ink);
        background: var(--paper); font: 15px/1.5 system-ui, sans-serif; }
      h1, h2, p, summary { overflow-wrap: anywhere; }
      h1 { font-size: 1.45rem; line-height: 1.3; }
      h2 { font-size: 1.15rem; margin-top: 2.2rem; border-bottom: 1px solid var(--rule); }
      pre { padding: .7rem; overflow-x: auto; background: var(--panel); border-radius: 6px;
        font: 13px/1.45 ui-monospace, monospace; }
      pre.sh { white-space: pre-wrap; overflow-wrap: anywhere; }
      ins, del { display: inline-block; min-width: 100%; text-decoration: none; }
      ins { background: var(--added); }
      del { background: var(--removed); }
      .table { overflow-x: auto; margin: 1rem 0; }
      table { border-collapse: collapse; font-size: 14px; }
      th, td { padding: .25rem .9rem .25rem 0; text-align: left; vertical-align: top;
        border-bottom: 1px solid var(--rule); white-space: nowrap; }
      th { color: var(--faint); }
      td.long { min-width: 14rem; white-space: normal; overflow-wrap: anywhere; }
      details { margin: .35rem 0; }
      summary { cursor: pointer; }
      svg { width: 100%; max-width: 42rem; }
      svg text { fill: var(--faint); font-size: 14px; }
      svg line { stroke: var(--rule); }
      svg path { fill: none; stroke-width: 2; }
      path.ops { stroke: var(--first); }
      path.bytes { stroke: var(--second); stroke-dasharray: 5 3; }
      svg text.ops { fill: var(--first); }
      svg text.bytes { fill: var(--second); }
      </style>
      """;

  /** A longer cell may wrap. */
  private static final int SHORT_CELL = 26;

  private final StringBuilder out = new StringBuilder(HEAD);

  Html(String title) {
    element("title", title);
    out.append("</head>\n<body>\n");
    element("h1", title);
  }

  static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  private void element(String tag, String text) {
    out.append('<').append(tag).append('>').append(escape(Text.oneLine(text)));
    out.append("</").append(tag).append(">\n");
  }

  @Override
  public void heading(String text) {
    element("h2", text);
  }

  @Override
  public void paragraph(String text) {
    element("p", text);
  }

  @Override
  public void code(String language, String text) {
    out.append("<pre class=\"").append(escape(language)).append("\">\n");
    boolean isDiff = language.equals("diff");
    for (String line : escape(Text.visible(text).stripTrailing()).split("\n", -1)) {
      if (isDiff && line.startsWith("+")) {
        out.append("<ins>").append(line).append("</ins>\n");
      } else if (isDiff && line.startsWith("-")) {
        out.append("<del>").append(line).append("</del>\n");
      } else {
        out.append(line).append('\n');
      }
    }
    out.append("</pre>\n");
  }

  @Override
  public void table(List<List<String>> rows) {
    out.append("<div class=\"table\"><table>\n<tr>");
    for (String heading : rows.get(0)) {
      element("th", heading);
    }
    out.append("</tr>\n");
    for (List<String> row : rows.subList(1, rows.size())) {
      out.append("<tr>");
      for (String cell : row) {
        out.append(cell.length() > SHORT_CELL ? "<td class=\"long\">" : "<td>");
        out.append(escape(Text.oneLine(cell))).append("</td>");
      }
      out.append("</tr>\n");
    }
    out.append("</table></div>\n");
  }

  @Override
  public void plot(Plot plot) {
    out.append(Svg.of(plot));
  }

  @Override
  public void openFold(String title) {
    out.append("<details>");
    element("summary", title);
  }

  @Override
  public void closeFold() {
    out.append("</details>\n");
  }

  @Override
  public String finish() {
    return out + "</body>\n</html>\n";
  }

  @Override
  public void subheading(String text) {
    out.append("<h3>").append(escape(text)).append("</h3>\n");
  }

  @Override
  public void numbered(List<String> items) {
    out.append("<ol>\n");
    items.forEach(item -> out.append("<li>").append(escape(item)).append("</li>\n"));
    out.append("</ol>\n");
  }
}

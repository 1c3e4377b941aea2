package dev.irreduce.reducer.internal.document;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A page that can be written as Markdown or as HTML. All that it is given is plain text, and stays
 * so in both.
 */
public final class Document {
  private final String title;
  private final List<Consumer<Format>> blocks = new ArrayList<>();

  /** The document's title, or the line on which it opens when it is folded into another. */
  public Document(String title) {
    this.title = title;
  }

  public Document heading(String text) {
    return add(format -> format.heading(text));
  }

  public Document subheading(String text) {
    return add(format -> format.subheading(text));
  }

  public Document numbered(List<String> items) {
    return add(format -> format.numbered(items));
  }

  public Document paragraph(String text) {
    return add(format -> format.paragraph(text));
  }

  /** Adds lines that are shown as they are. The language {@code diff} gets colours. */
  public Document code(String language, String text) {
    return add(format -> format.code(language, text));
  }

  public Document table(Table table) {
    return add(format -> format.table(table.rows()));
  }

  /** Adds a part of which only the title shows until it is opened. */
  public Document fold(Document part) {
    return add(
        format -> {
          format.openFold(part.title);
          part.writeTo(format);
          format.closeFold();
        });
  }

  public Document plot(Plot plot) {
    return add(format -> format.plot(plot));
  }

  private Document add(Consumer<Format> block) {
    blocks.add(block);
    return this;
  }

  /** In GitHub's flavour. */
  public String markdown() {
    return writeTo(new Markdown(title)).finish();
  }

  /** One page that needs no other file and no script. */
  public String html() {
    return writeTo(new Html(title)).finish();
  }

  private Format writeTo(Format format) {
    for (Consumer<Format> block : blocks) {
      block.accept(format);
    }
    return format;
  }
}

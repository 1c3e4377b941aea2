package dev.irreduce.reducer.internal.document;

import java.util.List;

/** Writes the blocks of one {@link Document} in some markup, escaping every text. */
interface Format {
  void heading(String text);

  void subheading(String text);

  void numbered(List<String> items);

  void paragraph(String text);

  void code(String language, String text);

  /** The first row holds the headings. */
  void table(List<List<String>> rows);

  void plot(Plot plot);

  void openFold(String title);

  void closeFold();

  String finish();
}

package dev.irreduce.reducer.internal.input;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/**
 * A Markdown code block.
 *
 * @param language what follows the opening fence
 * @param from its first line, after the opening fence
 * @param to the line of the closing fence, or the number of lines if there is none
 */
record Fence(String language, int from, int to) {
  private static final Pattern FENCE = Pattern.compile("(```|~~~)[^^\\r]*");

  /** Whether its language is {@code mlir}, {@code ttgir} or the like. */
  boolean isMarkedAsIr() {
    return language.matches("(?is)[\\w+-]*ir\\b.*");
  }

  /** Orders blocks that hold IR. One that is marked as another language may be a script. */
  int rank() {
    return isMarkedAsIr() ? 2 : language.isEmpty() ? 1 : 0;
  }

  static List<Fence> in(TextLines lines) {
    List<Fence> fences = new ArrayList<>();
    if (!lines.source.raw().contains("```") && !lines.source.raw().contains("~~~")) {
      return fences;
    }
    // Only the fence lines are parsed: the others may be huge, and ~~~^~~~ underlines an error.
    String outline =
        IntStream.range(0, lines.count())
            .mapToObj(lines::head)
            .map(line -> FENCE.matcher(line).matches() ? line + "\n" : "\n")
            .collect(Collectors.joining());
    Node page =
        Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build().parse(outline);
    for (Node node = page.getFirstChild(); node != null; node = node.getNext()) {
      if (node instanceof FencedCodeBlock block && !isUnderline(block)) {
        int from = block.getSourceSpans().get(0).getLineIndex() + 1;
        int to = from + (int) block.getLiteral().lines().count();
        fences.add(new Fence(block.getInfo(), from, to));
      }
    }
    return fences;
  }

  /** A line of tildes with no language and no partner is a compiler's underline. */
  private static boolean isUnderline(FencedCodeBlock block) {
    return block.getFenceCharacter().equals("~")
        && block.getInfo().isEmpty()
        && block.getClosingFenceLength() == null;
  }
}

package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/** Removes comments. Those with the same text go in one edit. */
final class DropComments extends NamedPass {
  DropComments() {
    super("drop-comments", "Remove comments, and separators of empty chunks", CallBudget.ONCE);
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Tokens tokens = context.tokens();
    String text = tokens.text();
    IntHashSet chunkStarts = new IntHashSet();
    context.program().chunks().stream()
        .skip(1)
        .filter(chunk -> !chunk.range().isEmpty())
        .forEach(chunk -> chunkStarts.add(chunk.range().from()));
    Map<String, Edit.Builder> byText = new LinkedHashMap<>();
    for (Span comment : tokens.comments()) {
      // One separator stays between two chunks that hold something, and all stay if that is
      // unknown.
      if (text.startsWith(Program.CHUNK_SEPARATOR, comment.start())
          && (chunkStarts.remove(tokens.at(comment.start()))
              || !context.program().isStructured())) {
        continue;
      }
      int start = comment.start();
      while (start > 0 && (text.charAt(start - 1) == ' ' || text.charAt(start - 1) == '\t')) {
        start--;
      }
      int newline = text.indexOf('\n', comment.end());
      int end =
          start > 0 && text.charAt(start - 1) != '\n'
              ? comment.end()
              : newline < 0 ? text.length() : newline + 1;
      byText
          .computeIfAbsent(
              tokens.text(comment), key -> Edit.of(key, "comments do not matter", Edit.SAFE / 10))
          .add(Change.delete(new Span(start, end)));
    }
    byText.values().forEach(edit -> edit.into(edits));
  }
}

package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Removes whole chunks from a split file that does not parse. The malformed chunks go first, so
 * that the others are reduced as programs and not as text.
 */
final class DropChunks extends NamedPass {
  private static final Pattern SEPARATOR =
      Pattern.compile("(?m)^[ \\t]*" + Pattern.quote(Program.CHUNK_SEPARATOR) + ".*\\R?");

  DropChunks() {
    super("drop-chunks", "Remove the chunks of a split file that does not parse", CallBudget.ONCE);
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Program program = context.program();
    if (program.faults().isEmpty()) {
      return;
    }
    String text = program.source().raw();
    List<MatchResult> separators = SEPARATOR.matcher(text).results().toList();
    for (int i = 0; i <= separators.size() && !separators.isEmpty(); i++) {
      // A chunk goes with the separator before it, and the first with the one after it.
      int start = i == 0 ? 0 : separators.get(i - 1).start();
      int end = i < separators.size() ? separators.get(i).start() : text.length();
      String chunk = text.substring(start, end);
      boolean parses =
          Program.read(program.source().withRaw(chunk), program.facts()).faults().isEmpty();
      Edit.of(
              "chunk " + chunk.hashCode(),
              parses ? "a chunk is not needed" : "a malformed chunk is not needed",
              parses ? Edit.LIKELY : Edit.SAFE)
          .variant(i)
          .tag(Tag.RELAX)
          .add(Change.delete(new Span(start, i == 0 ? separators.get(0).end() : end)))
          .into(edits);
    }
  }
}

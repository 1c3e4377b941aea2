package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Program;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Slot;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.repair.Resources;
import dev.irreduce.reducer.internal.repair.Subject;
import java.util.List;
import java.util.Set;

/** MLIR accepts a reference to a blob that is missing, so the reference stays. */
final class DropBlobs extends NamedPass {
  DropBlobs() {
    super("drop-blobs", "Remove resource blobs and other file metadata");
  }

  @Override
  void propose(Subject subject, List<Edit> edits) {
    Program program = subject.program();
    Tokens tokens = subject.tokens();
    List<Slot> blobs = Resources.blobs(program);
    Set<String> mentioned =
        blobs.isEmpty() ? Set.of() : Resources.mentioned(program, token -> true);
    for (Slot blob : blobs) {
      String name = tokens.unquoted(blob.range().from());
      Edit.of(name, "the contents of blobs do not matter", Edit.SAFE)
          .tag(mentioned.contains(name) ? Tag.RELAX : Tag.PRESERVE)
          .drop(List.of(blob))
          .into(edits);
    }
    for (Range section : program.metadata()) {
      ItemList entries = ItemList.of(tokens, tokens.inside(section.from()), section);
      for (int i = 0; i < entries.size(); i++) {
        Range entry = entries.items().get(i);
        if (blobs.stream().noneMatch(blob -> entry.contains(blob.range().from()))) {
          // A reproducer's pipeline is here, and a test may run it.
          Edit.of(tokens.text(entry.from()), "file metadata does not matter", Edit.EVEN)
              .drop(List.of(entries.slot(i)))
              .into(edits);
        }
      }
    }
  }
}

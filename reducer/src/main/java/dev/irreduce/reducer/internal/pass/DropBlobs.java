package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Resources;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Slot;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.Literals;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;
import java.util.Set;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Removes what makes a file large without adding ops: resource blobs, huge dense literals and
 * metadata. A reference to a blob stays, since MLIR accepts one whose blob is missing.
 */
final class DropBlobs extends NamedPass {
  private static final int LARGE_LITERAL_BYTES = 4096;

  DropBlobs() {
    super("drop-blobs", "Remove resource blobs, bulky dense literals and file metadata");
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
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
    splatWeights(subject, edits);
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

  /** Large literals that make up most of the file are blobs too, and would slow every call. */
  private static void splatWeights(EditContext subject, List<Edit> edits) {
    Tokens tokens = subject.tokens();
    IntArrayList literals = new IntArrayList();
    long bulk = 0;
    for (int token = 0; token < tokens.count(); token++) {
      int bytes = Literals.denseAt(tokens, token).map(dense -> dense.span().length()).orElse(0);
      if (bytes >= LARGE_LITERAL_BYTES) {
        literals.add(token);
        bulk += bytes;
      }
    }
    if (bulk > tokens.text().length() / 2) {
      literals.forEach(
          dense -> {
            Op op = subject.program().opAt(tokens.start(dense)).orElse(null);
            SplatConstants.splats(op, dense, subject, Edit.SAFE).stream()
                .limit(1)
                .forEach(edit -> edit.into(edits));
          });
    }
  }
}

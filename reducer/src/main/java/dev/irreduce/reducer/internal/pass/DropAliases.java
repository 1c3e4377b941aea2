package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.model.Alias;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

/** Removes the definitions of aliases that nothing uses. */
final class DropAliases extends NamedPass {
  DropAliases() {
    super("drop-aliases", "Remove aliases that nothing uses");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    for (Alias alias : context.program().aliases()) {
      if (alias.uses().isEmpty()) {
        String target = alias.name() + context.tokens().text(alias.value()).hashCode();
        Edit.of(target, "unused aliases do not matter", Edit.SAFE)
            .add(Extents.erase(context.tokens(), alias.range()))
            .into(edits);
      }
    }
  }
}

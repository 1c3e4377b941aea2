package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.model.Alias;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

final class DropAliases extends NamedPass {
  DropAliases() {
    super("drop-aliases", "Remove aliases that nothing uses");
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    for (Alias alias : subject.program().aliases()) {
      if (alias.uses().isEmpty()) {
        Edit.of(
                alias.name() + subject.tokens().text(alias.value()).hashCode(),
                "unused aliases do not matter",
                Edit.SAFE)
            .add(Extents.erase(subject.tokens(), alias.range()))
            .into(edits);
      }
    }
  }
}

package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.edit.Piece;
import dev.irreduce.parser.internal.model.Alias;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

/** Writes the value of an alias at each of its uses, if that gives fewer tokens. */
final class InlineAliases extends NamedPass {
  InlineAliases() {
    super("inline-aliases", "Write out an alias where that is shorter", CallBudget.ONCE);
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Tokens tokens = context.tokens();
    for (Alias alias : context.program().aliases()) {
      int uses = alias.uses().size();
      if (uses > 0 && uses * alias.value().size() <= alias.range().size() + uses) {
        Edit.Builder edit =
            Edit.of(alias.name(), "alias " + alias.name() + " does not matter", Edit.SAFE)
                .add(Extents.erase(tokens, alias.range()));
        List<Piece> value = List.of(new Piece.Copy(tokens.span(alias.value())));
        alias.uses().forEach(use -> edit.add(new Change.Splice(tokens.span(Range.of(use)), value)));
        edit.into(edits);
      }
    }
  }
}

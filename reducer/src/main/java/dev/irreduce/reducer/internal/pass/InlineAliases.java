package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.edit.Piece;
import dev.irreduce.parser.internal.model.Alias;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.BitSet;
import java.util.List;

/** Writes the value of an alias at each of its uses, if that gives fewer tokens. */
final class InlineAliases extends NamedPass {
  InlineAliases() {
    super("inline-aliases", "Write out an alias where that is shorter", CallBudget.ONCE);
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Tokens tokens = context.tokens();
    BitSet inLocation = placesInLocations(tokens);
    for (Alias alias : context.program().aliases()) {
      int uses = alias.uses().size();
      if (uses > 0 && uses * alias.value().size() <= alias.range().size() + uses) {
        Edit.Builder edit =
            Edit.of(alias.name(), "alias " + alias.name() + " does not matter", Edit.SAFE)
                .add(Extents.erase(tokens, alias.range()));
        int first = alias.value().from();
        for (int use : alias.uses().toArray()) {
          // One location inside another is written without its own `loc(...)`.
          Range value =
              tokens.isLocation(first) && inLocation.get(use)
                  ? tokens.inside(first + 1)
                  : alias.value();
          edit.add(
              new Change.Splice(
                  tokens.span(Range.of(use)), List.of(new Piece.Copy(tokens.span(value)))));
        }
        edit.into(edits);
      }
    }
  }

  /** The tokens inside {@code loc(...)}, except for the attribute in {@code fused<...>}. */
  private static BitSet placesInLocations(Tokens tokens) {
    BitSet inside = new BitSet();
    for (int token = 0; token < tokens.count(); token++) {
      if (tokens.isLocation(token)) {
        inside.set(token, tokens.after(token + 1));
      } else if (inside.get(token) && tokens.is(token, Kind.LESS)) {
        inside.clear(token, tokens.after(token));
      }
    }
    return inside;
  }
}

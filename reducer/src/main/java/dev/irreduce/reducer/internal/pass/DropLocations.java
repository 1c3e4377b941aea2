package dev.irreduce.reducer.internal.pass;

import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.ArrayList;
import java.util.List;

/** Removes the {@code loc(...)} of an op, and those of the arguments that it declares. */
final class DropLocations extends NamedPass {
  DropLocations() {
    super("drop-locations", "Remove loc(...) from ops and arguments", CallBudget.ONCE);
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    Tokens tokens = subject.tokens();
    for (Op op : subject.program().ops()) {
      List<Range> found = new ArrayList<>();
      if (op.body().to() < op.range().to()) {
        found.add(new Range(op.body().to(), op.range().to()));
      }
      op.declared().forEach(argument -> addLocationOf(argument, tokens, found));
      for (Region region : op.regions()) {
        region
            .blocks()
            .forEach(
                block ->
                    block.arguments().forEach(argument -> addLocationOf(argument, tokens, found)));
      }
      if (!found.isEmpty()) {
        Edit.of(op, "locations do not matter", Edit.SAFE / 10)
            .addAll(found.stream().distinct().map(range -> Extents.erase(tokens, range)).toList())
            .into(edits);
      }
    }
  }

  private static void addLocationOf(Value argument, Tokens tokens, List<Range> found) {
    int at =
        tokens.is(argument.token() + 1, Kind.COLON)
            ? tokens.typeEnd(argument.token() + 2)
            : argument.token() + 1;
    at = tokens.is(at, Kind.LBRACE) ? tokens.after(at) : at;
    if (tokens.isLocation(at)) {
      found.add(new Range(at, tokens.after(at + 1)));
    }
  }
}

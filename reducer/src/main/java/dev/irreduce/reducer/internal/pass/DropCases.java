package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;
import java.util.stream.IntStream;

/** Removes a case from a switch, whether the case names a block or holds a region. */
final class DropCases extends NamedPass {
  DropCases() {
    super("drop-cases", "Remove a case of a switch, or an empty region", CallBudget.onceUpTo(6));
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    for (Op op : context.editableOps()) {
      int list = context.tokens().find(op.body(), Kind.LSQUARE);
      if (!op.isGeneric() && op.successors().size() > 2 && list >= 0) {
        dropBranches(op, ItemList.of(context.tokens(), context.tokens().inside(list)), edits);
      } else if (op.regions().size() > 1 && !op.has(Trait.WHILE) && !op.has(Trait.CONDITIONAL)) {
        dropRegions(op, edits);
      }
    }
  }

  /**
   * A case is the items up to one that names a block, as in {@code 1: ^a} or {@code 1, ^a}. The
   * default has only a word before its block, and stays.
   */
  private static void dropBranches(Op op, ItemList list, List<Edit> edits) {
    Tokens tokens = op.tokens();
    int first = 0;
    for (int last = 0; last < list.size(); last++) {
      int label = tokens.find(list.items().get(last), Kind.LABEL);
      if (label >= 0) {
        Range key = new Range(list.items().get(first).from(), label);
        if (key.size() > 2 || (key.size() == 2 && !tokens.is(key.from(), Kind.WORD))) {
          String name = "case " + tokens.text(new Range(key.from(), label - 1)) + " of " + op;
          // The default may lead into an endless loop, or to code that must not run.
          Edit.of(Edit.nameOf(op) + name, name + " is not needed", Edit.LIKELY)
              .tag(Tag.RELAX)
              .drop(IntStream.rangeClosed(first, last).mapToObj(list::slot).toList())
              .into(edits);
        }
        first = last + 1;
      }
    }
  }

  /**
   * Proposes {@code case 2 {...}}, an empty region with its keyword, and each region of a generic
   * op that has more than two. {@link UnwrapRegions} proposes the last region of a custom op.
   */
  private static void dropRegions(Op op, List<Edit> edits) {
    Tokens tokens = op.tokens();
    int count = op.regions().size();
    for (int i = 0; i < count; i++) {
      Region region = op.regions().get(i);
      int open = region.range().from() - 1;
      boolean numbered = tokens.is(open - 1, Kind.NUMBER) && tokens.is(open - 2, Kind.WORD);
      boolean empty = region.range().isEmpty() && tokens.is(open - 1, Kind.WORD);
      int from = numbered ? open - 2 : open - 1;
      String name =
          op.isGeneric() ? "region " + i + " of " + count : tokens.text(new Range(from, open));
      Edit.Builder edit =
          Edit.of(
                  Edit.nameOf(op) + name,
                  name + " in " + op + " is not needed",
                  op.isGeneric() ? Edit.DOUBTFUL : Edit.LIKELY)
              .tag(Tag.RELAX);
      if (op.isGeneric() && count > 2) {
        Header header = new Header(op);
        edit.drop(List.of(header.listIn(header.bracketAround(open)).slot(i)));
      } else if (!op.isGeneric() && (numbered || empty) && from > op.nameToken() && i < count - 1) {
        edit.add(Extents.erase(tokens, new Range(from, tokens.after(open))));
      }
      edit.into(edits);
    }
  }
}

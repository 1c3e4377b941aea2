package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;
import java.util.Set;

/**
 * Removes an optional clause of a custom op, with the operands in it. Facts do not list clauses, so
 * they are known by their form.
 */
final class DropClauses extends NamedPass {
  /** What stands before the lists of a loop's bounds and steps. */
  private static final Set<String> BOUNDS = Set.of("=", "in", "to", "step");

  DropClauses() {
    super(
        "drop-clauses",
        "Remove an optional clause, such as num_threads(%n : i32), or one of a loop's variables",
        CallBudget.onceUpTo(3));
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    for (Op op : context.editableOps()) {
      boolean fixed =
          op.isGeneric()
              || op.has(Trait.WHOLE)
              || op.has(Trait.CALL)
              || op.seems(Trait.TERMINATOR)
              || op.facts().setting(Setting.PER_OPERAND).isPresent();
      if (!fixed) {
        dropTypedClauses(op, context, edits);
        dropLoopVariable(op, edits);
        op.uses().stream().skip(1).forEach(use -> dropOperand(use, context, edits));
      }
    }
  }

  /** Proposes {@code word(%a : T)}. The rewriter refuses if a value that it declares is in use. */
  private static void dropTypedClauses(Op op, EditContext context, List<Edit> edits) {
    Tokens tokens = op.tokens();
    for (int word = op.body().from(); word < op.body().to(); word = tokens.after(word)) {
      if (tokens.is(word, Kind.WORD)
          && tokens.is(word + 1, Kind.LPAREN)
          && tokens.find(tokens.inside(word + 1), Kind.VALUE) >= 0
          && tokens.find(tokens.inside(word + 1), Kind.COLON) >= 0
          && (op.results().isEmpty() || op.regions().isEmpty())
          && op.regions().stream().noneMatch(region -> region.entry().labelToken() >= 0)) {
        Range clause = new Range(word, tokens.after(word + 1));
        start(op, tokens.text(word), context).add(Extents.erase(tokens, clause)).into(edits);
      }
    }
  }

  /**
   * Takes the last variable from a loop such as {@code (%i, %j) = (%a, %b) to (%c, %d)}. Its uses
   * read the first, and a count of the variables, as in {@code collapse(2)}, is lowered.
   */
  private static void dropLoopVariable(Op op, List<Edit> edits) {
    Tokens tokens = op.tokens();
    int open = op.declared().isEmpty() ? -1 : op.declared().get(0).token() - 1;
    if (op.regions().size() != 1 || !tokens.is(open, Kind.LPAREN) || op.symbol().isPresent()) {
      return;
    }
    List<Range> variables = tokens.split(tokens.inside(open));
    int count = variables.size();
    if (count < 2 || count > op.declared().size() || variables.get(0).size() > 1) {
      return;
    }
    Value last = op.declared().get(count - 1);
    Edit.Builder edit =
        Edit.of(Edit.nameOf(last), op + " need not loop over " + last, Edit.LIKELY)
            .tag(Tag.RELAX)
            .add(new Change.ReplaceUses(last, op.declared().get(0)));
    for (int at = open; at < op.regions().get(0).range().from(); at = tokens.after(at)) {
      if (!tokens.is(at, Kind.LPAREN)) {
        continue;
      }
      ItemList list = ItemList.of(tokens, tokens.inside(at));
      if (at == open || (list.size() == count && BOUNDS.contains(tokens.text(at - 1)))) {
        edit.drop(List.of(list.slot(count - 1)));
      } else if (tokens.text(tokens.inside(at)).equals(Integer.toString(count))) {
        edit.add(
            count == 2
                ? Extents.erase(tokens, new Range(at - 1, at + 3))
                : Change.replace(tokens.span(Range.of(at + 1)), Integer.toString(count - 1)));
      }
    }
    edit.into(edits);
  }

  /**
   * Proposes {@code word %a}, or a value of a dialect's type that is alone in brackets after
   * another value, as in {@code %array(%shape)}. Its type goes from the op's signature.
   */
  private static void dropOperand(Use use, EditContext context, List<Edit> edits) {
    Op op = use.op();
    Tokens tokens = op.tokens();
    Header header = new Header(op);
    ItemList types = header.inputTypes();
    if (types == null || types.size() != op.uses().size() || !op.regions().isEmpty()) {
      return;
    }
    int token = use.token();
    boolean bracketed =
        tokens.partner(token - 1) == token + 1
            && (tokens.is(token - 2, Kind.VALUE) || tokens.kind(token - 2).closes())
            && tokens.is(types.items().get(use.index()).from(), Kind.BANG);
    boolean introduced = tokens.is(token - 1, Kind.WORD) && !tokens.is(token + 1, Kind.COMMA);
    if (bracketed || introduced) {
      start(op, introduced ? tokens.text(token - 1) : use.value().name(), context)
          .add(Extents.erase(tokens, new Range(token - 1, bracketed ? token + 2 : token + 1)))
          .drop(List.of(types.slot(use.index())))
          .into(edits);
    }
  }

  private static Edit.Builder start(Op op, String clause, EditContext context) {
    return Edit.of(
            Edit.nameOf(op) + clause,
            op + " does not need its clause " + clause,
            context.knowledge().isNeeded(op) ? Edit.DOUBTFUL : Edit.EVEN)
        .tag(Tag.RELAX);
  }
}

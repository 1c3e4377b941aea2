package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;

/**
 * Removes an operand from an op that takes any number. Where each operand has a region argument, as
 * in {@code linalg.generic}, that argument goes too.
 */
final class DropOperands extends NamedPass {
  DropOperands() {
    super("drop-operands", "Remove a variadic operand, with the region argument it feeds");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    for (Op op : context.editableOps()) {
      boolean paired =
          op.has(Trait.CAPTURES) || op.facts().setting(Setting.PER_OPERAND).isPresent();
      for (Use use : op.uses()) {
        Edit.Builder edit =
            Edit.of(
                    Edit.nameOf(op) + Edit.nameOf(use.value()) + (op.uses().size() - use.index()),
                    op + " does not need operand " + use.value(),
                    paired ? Edit.LIKELY : Edit.DOUBTFUL)
                .add(new Change.DropUse(use))
                .tag(Tag.RELAX);
        if (paired) {
          dropWithArguments(use, context, edit, edits);
        } else if ((op.has(Trait.VARIADIC) && (op.uses().size() > 1 || op.results().isEmpty()))
            || looksVariadic(use)) {
          // Without one of the parts that it joins, an op's result would have another size.
          if (TiedSizes.ofParts(op, context).isEmpty()) {
            edit.into(edits);
          }
        }
      }
    }
  }

  /** An unknown op that spells a type for each operand may well take any number of them. */
  private static boolean looksVariadic(Use use) {
    Op op = use.op();
    return !op.facts().isKnown()
        && !op.seems(Trait.TERMINATOR)
        && op.regions().isEmpty()
        && op.symbolUses().isEmpty()
        && op.results().isEmpty()
        && use.index() == op.uses().size() - 1
        && (op.isGeneric() || op.equals(op.block().terminator()))
        && new Header(op).operand(use).typeSlot() != null;
  }

  private static void dropWithArguments(
      Use use, EditContext context, Edit.Builder edit, List<Edit> edits) {
    Op op = use.op();
    List<Block> receivers =
        op.regions().stream()
            .map(Region::entry)
            .filter(block -> !block.arguments().isEmpty())
            .toList();
    // The last operands of such an op are where its results go.
    int outputs = op.has(Trait.CAPTURES) ? 0 : Math.max(1, op.results().size());
    if (use.index() < op.uses().size() - outputs
        && receivers.stream().allMatch(block -> block.arguments().size() == op.uses().size())) {
      List<Value> arguments =
          receivers.stream().map(block -> block.arguments().get(use.index())).toList();
      if (arguments.stream().allMatch(argument -> argument.uses().isEmpty())
          || !op.has(Trait.CAPTURES)) {
        arguments.forEach(argument -> edit.add(new Change.DropValue(argument)));
        edit.supplyUsed(arguments, context).into(edits);
      }
    }
  }
}

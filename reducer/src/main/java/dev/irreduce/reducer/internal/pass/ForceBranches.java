package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.analysis.Edges;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Successor;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.BranchChanges;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.BitSet;
import java.util.List;

/**
 * Turns a branch into a jump to one of its targets, and removes the blocks that this cuts off:
 * {@code cf.cond_br %c, ^a, ^b} becomes {@code cf.br ^a}.
 */
final class ForceBranches extends NamedPass {
  /**
   * Each edit visits all blocks of its region. Later branches get their turn as earlier ones go.
   */
  private static final int MOST_VISITS = 1_000_000;

  ForceBranches() {
    super("force-branches", "Make a branch always go one way, and drop the blocks cut off");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    int visits = 0;
    for (Block block : context.branchingBlocks()) {
      List<Successor> edges = Edges.leaving(block);
      if (edges.size() < 2 || visits > MOST_VISITS) {
        continue;
      }
      BitSet before = Edges.reachable(block.region(), edge -> true);
      for (int i = 0; i < edges.size() && visits <= MOST_VISITS; i++) {
        visits += block.region().blocks().size();
        Successor taken = edges.get(i);
        Op branch = taken.op();
        BitSet after =
            Edges.reachable(
                block.region(), edge -> !edge.op().equals(branch) || edge.equals(taken));
        List<Block> cutOff =
            block.region().blocks().stream()
                .filter(other -> before.get(other.index()) && !after.get(other.index()))
                .toList();
        boolean proven =
            edges.size() == 2
                && branch.facts().setting(Setting.JUMP).isPresent()
                && !branch.uses().isEmpty()
                && Constants.is(branch.uses().get(0).value(), i == 0)
                && isBoolean(branch, context);
        boolean losesNeeded =
            cutOff.stream().flatMap(other -> other.ops().stream()).anyMatch(context::holdsNeeded);
        // Forcing a branch may make a loop endless, so only a constant condition preserves.
        Edit.of(
                branch,
                branch + " can always go to " + taken.block().label().orElse(""),
                losesNeeded ? Edit.DOUBTFUL : Edit.EVEN)
            .variant(i)
            .tag(proven ? Tag.PRESERVE : Tag.RELAX)
            .addAll(forced(taken, context))
            .addAll(cutOff.stream().map(Change.EraseBlock::new).toList())
            .into(edits);
      }
    }
  }

  /** A dialect with no known jump keeps its branch, with every edge leading to the one block. */
  private static List<Change> forced(Successor taken, EditContext context) {
    Change jump = BranchChanges.toJump(taken, context.types());
    if (jump != null) {
      return List.of(jump);
    }
    Tokens tokens = context.tokens();
    return taken.op().successors().stream()
        .filter(edge -> edge.block().arguments().isEmpty() && taken.block().arguments().isEmpty())
        .<Change>map(
            edge -> Change.replace(tokens.span(Range.of(edge.token())), tokens.text(taken.token())))
        .toList();
  }

  /** A switch with one case also has two edges, but its default comes first. */
  private static boolean isBoolean(Op branch, EditContext context) {
    ValueType type = context.types().of(branch.uses().get(0).value());
    return type != null
        && type.key().equals("i1")
        && branch.tokens().find(branch.body(), Kind.LSQUARE) < 0;
  }
}

package dev.irreduce.reducer.internal.edit;

import static java.util.stream.Collectors.joining;

import dev.irreduce.parser.internal.analysis.Edges;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Piece;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Successor;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the changes that rewrite branches and block labels. */
public final class BranchChanges {
  private BranchChanges() {}

  /** The change that turns a branch into a jump along one edge, or null if it cannot be spelled. */
  public static @Nullable Change toJump(Successor edge, Types types) {
    String jump = edge.op().facts().likely(Setting.JUMP).orElse(null);
    List<Use> passed = Edges.operands(edge);
    if (jump == null || passed == null) {
      return null;
    }
    List<ValueType> known =
        edge.block().arguments().stream().map(types::of).filter(Objects::nonNull).toList();
    if (known.size() < passed.size()) {
      return null;
    }
    Op branch = edge.op();
    String label = branch.tokens().text(edge.token());
    // The dialect of a guessed jump may have no custom syntax.
    return branch.isGeneric() && branch.facts().setting(Setting.JUMP).isEmpty()
        ? passing(
            branch, '"' + jump + "\"(", passed, ")[" + label + "] : (" + list(known) + ") -> ()")
        : jump(branch, jump + " " + label, passed, known);
  }

  /** Replaces an op by {@code START(%a, %b : i32, f32)}, where START is like {@code cf.br ^bb1}. */
  public static Change jump(Op old, String start, List<Use> passed, List<ValueType> types) {
    return passed.isEmpty()
        ? passing(old, start, passed, "")
        : passing(old, start + "(", passed, " : " + list(types) + ")");
  }

  private static String list(List<ValueType> types) {
    return types.stream().map(ValueType::text).collect(joining(", "));
  }

  /** Replaces an op by some of its operands, between two texts. */
  private static Change passing(Op old, String before, List<Use> passed, String after) {
    List<Piece> pieces = new ArrayList<>(List.of(new Piece.Text(before)));
    for (int i = 0; i < passed.size(); i++) {
      pieces.add(new Piece.Text(i == 0 ? "" : ", "));
      pieces.add(new Piece.Copy(old.tokens().span(Range.of(passed.get(i).token()))));
    }
    pieces.add(new Piece.Text(after));
    return new Change.Splice(old.span(), pieces);
  }

  /** Gives a block another label, there and in every branch to it. */
  public static List<Change> relabel(Tokens tokens, Block block, String label) {
    return Stream.concat(
            Stream.of(block.labelToken()), block.predecessors().stream().map(Successor::token))
        .<Change>map(token -> Change.replace(tokens.span(Range.of(token)), label))
        .toList();
  }
}

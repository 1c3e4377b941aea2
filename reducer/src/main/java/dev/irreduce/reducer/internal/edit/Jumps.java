package dev.irreduce.reducer.internal.edit;

import dev.irreduce.parser.internal.analysis.Edges;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Piece;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Successor;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.syntax.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Rewrites branches. */
public final class Jumps {
  private Jumps() {}

  /** The change that turns a branch into a jump along one edge, or null if it cannot be spelled. */
  public static @Nullable Change along(Successor edge, Types types) {
    Op op = edge.op();
    String jump = op.facts().setting(Setting.JUMP).orElse(null);
    List<Use> passed = Edges.operands(edge);
    if (jump == null || passed == null) {
      return null;
    }
    List<Piece> pieces =
        new ArrayList<>(List.of(new Piece.Text(jump + " " + op.tokens().text(edge.token()))));
    StringJoiner typeList = new StringJoiner(", ", " : ", ")").setEmptyValue("");
    for (int i = 0; i < passed.size(); i++) {
      ValueType type = types.of(edge.block().arguments().get(i));
      if (type == null) {
        return null;
      }
      pieces.add(new Piece.Text(i == 0 ? "(" : ", "));
      pieces.add(new Piece.Copy(op.tokens().span(Range.of(passed.get(i).token()))));
      typeList.add(type.text());
    }
    pieces.add(new Piece.Text(typeList.toString()));
    return new Change.Splice(op.span(), pieces);
  }
}

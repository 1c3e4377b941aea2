package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Scopes;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Piece;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.SymbolUse;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.StandInKind;
import dev.irreduce.reducer.internal.edit.StandIns;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.eclipse.collections.api.list.primitive.IntList;

/** Gives a suspect op a function to itself, in place of everything else. */
final class OutlineCode extends NamedPass {
  private static final int SUSPECTS_TRIED = 2;

  OutlineCode() {
    super("outline-code", "Move the failing code into a function of its own", Effort.ONCE);
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    IntList suspects = subject.knowledge().suspects();
    for (Op op : subject.editableOps()) {
      int rank = suspects.indexOf(op.origin());
      if (rank < 0
          || rank >= SUSPECTS_TRIED
          || op.symbol().isPresent()
          || op.equals(op.block().terminator())) {
        continue;
      }
      double risk = Edit.EVEN + rank * 0.1;
      outline(List.of(op), "op", risk, subject, edits);
      List<Op> body = Moves.body(op.block());
      Op parent = op.parent();
      if (parent != null && isNested(op) && body.size() > 1) {
        outline(body.subList(0, body.indexOf(op) + 1), "block", risk + 0.15, subject, edits);
      }
    }
  }

  private static boolean isNested(Op op) {
    Op parent = op.parent();
    return parent != null
        && (!parent.equals(outermost(op))
            || parent.regions().get(0).blocks().size() > 1
            || !parent.referrers().isEmpty());
  }

  /** The ancestor that stands directly in the file, or in a module that is the whole file. */
  private static Op outermost(Op op) {
    Op top = op;
    for (Op parent = op.parent();
        parent != null && !(parent.parent() == null && parent.has(Trait.MODULE));
        parent = parent.parent()) {
      top = parent;
    }
    return top;
  }

  private static void outline(
      List<Op> ops, String variant, double risk, EditContext subject, List<Edit> edits) {
    Program program = subject.program();
    Op last = ops.get(ops.size() - 1);
    Op top = outermost(last);
    boolean likeItself =
        top.facts().setting(Setting.RETURNS).isPresent()
            && top.facts().setting(Setting.ARGUMENT_PREFIX).isEmpty();
    String kind =
        likeItself ? top.name() : program.facts().first(FactTable.Word.HOST_FUNCTION).orElse("");
    String exit = program.facts().of(kind).setting(Setting.RETURNS).orElse(null);
    if (top.equals(last)
        || exit == null
        || subject.standIns().isFrozen(top)
        || !subject.knowledge().trusts(StandInKind.ARGUMENT)
        || (!likeItself && top.has(Trait.FUNCTION))) {
      return;
    }
    Edit.Builder edit =
        Edit.of("outline", last + " fails without the code around it", risk)
            .variant(last.origin() + variant)
            .tag(Tag.RELAX);
    StringJoiner parameters = new StringJoiner(", ");
    List<Piece> body = new ArrayList<>();
    int count = 0;
    for (Value free : Scopes.freeValues(program, ops.get(0), last)) {
      Op producer = free.producer();
      ValueType type = subject.types().of(free);
      if (producer != null && producer.has(Trait.CONSTANT) && producer.symbolUses().isEmpty()) {
        body.addAll(Moves.lines(List.of(producer)));
      } else if (type == null || (likeItself && !StandIns.accepts(top, type.key()))) {
        return;
      } else {
        String name = "%in" + last.origin() + "_" + count++;
        parameters.add(name + ": " + type.text());
        free.uses()
            .forEach(
                use ->
                    edit.add(Change.replace(subject.tokens().span(Range.of(use.token())), name)));
      }
    }
    body.addAll(Moves.lines(ops));
    // Most pipelines erase dead code before they reach the bug, so one result is returned.
    Value result =
        last.results().stream().filter(value -> !value.uses().isEmpty()).findFirst().orElse(null);
    ValueType type = result == null ? null : subject.types().of(result);
    String newline = subject.tokens().newline();
    String symbol =
        likeItself && !top.isGeneric() && !FunctionSignature.isPrivate(top)
            ? subject.tokens().text(top.symbolToken())
            : "@outlined";
    body.add(
        0,
        new Piece.Text(
            kind
                + " "
                + symbol
                + "("
                + parameters
                + ")"
                + (type == null ? "" : " -> " + type.text())
                + " {"
                + newline));
    body.add(
        new Piece.Text(
            exit
                + (result == null || type == null ? "" : " " + result.name() + " : " + type.text())
                + newline
                + "}"
                + newline));
    edit.add(Moves.over(top, body));
    Set<Op> wanted =
        referencedFrom(program.ops().subList(ops.get(0).id(), last.lastNestedId() + 1), program);
    if (wanted.contains(top)) {
      return;
    }
    Moves.body(top.block()).stream()
        .filter(other -> !other.equals(top) && !wanted.contains(other))
        .forEach(other -> edit.add(new Change.EraseOp(other)));
    edit.into(edits);
  }

  /** The outermost ops that hold the symbols which these ops name, directly or not. */
  private static Set<Op> referencedFrom(List<Op> ops, Program program) {
    Set<Op> found = new HashSet<>();
    Deque<Op> work = new ArrayDeque<>(ops);
    while (!work.isEmpty()) {
      for (SymbolUse use : work.pop().symbolUses()) {
        Op holder = use.target() == null ? null : outermost(use.target());
        if (holder != null && found.add(holder)) {
          work.addAll(program.ops().subList(holder.id(), holder.lastNestedId() + 1));
        }
      }
    }
    return found;
  }
}

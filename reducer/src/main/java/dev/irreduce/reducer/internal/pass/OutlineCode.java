package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Scopes;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Piece;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.SymbolUse;
import dev.irreduce.parser.internal.model.Value;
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

/**
 * Replaces the program by one small function that holds a suspect op, with or without the ops
 * before it in its block. The values that they read become arguments, and the op's result is
 * returned.
 */
final class OutlineCode extends NamedPass {
  private static final int SUSPECTS_TRIED = 2;
  private static final int SMALL = 20;

  OutlineCode() {
    super("outline-code", "Move the failing code into a function of its own", CallBudget.ONCE);
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    IntList suspects = context.knowledge().suspects();
    for (Op op : context.editableOps()) {
      int rank = suspects.indexOf(op.origin());
      if ((rank < 0 || rank >= SUSPECTS_TRIED) && isAllThatAWrapperDoes(op)) {
        outline(List.of(op), "wrapped", Edit.DOUBTFUL, context, edits);
      }
      if (rank < 0
          || rank >= SUSPECTS_TRIED
          || op.symbol().isPresent()
          || op.equals(op.block().terminator())) {
        continue;
      }
      double risk = Edit.EVEN + rank * 0.1;
      outline(List.of(op), "op", risk, context, edits);
      List<Op> body = OpMover.withoutTerminator(op.block());
      if (!outermost(op).seems(Trait.FUNCTION)) {
        outlineWithItsUser(op, risk + 0.1, context, edits);
      }
      if (isNested(op) && body.size() > 1) {
        outline(body.subList(0, body.indexOf(op) + 1), "block", risk + 0.15, context, edits);
      }
    }
    // A global's body has no arguments to stand in for values, so the cut seldom finds its suspect.
    context.program().ops().stream()
        .filter(op -> !op.uses().isEmpty() && isInASmallGlobal(op))
        .limit(SUSPECTS_TRIED)
        .forEach(op -> outlineWithItsUser(op, Edit.DOUBTFUL, context, edits));
  }

  private static boolean isInASmallGlobal(Op op) {
    Op global = op.parent();
    return global != null
        && global.symbol().isPresent()
        && !global.has(Trait.MODULE)
        && FunctionSignature.of(global) == null
        && op.block().arguments().isEmpty()
        && op.block().ops().size() <= SMALL;
  }

  /** A global's body holds types that no function may return, so the op's user goes with it. */
  private static void outlineWithItsUser(
      Op op, double risk, EditContext context, List<Edit> edits) {
    List<Op> body = OpMover.withoutTerminator(op.block());
    int first = body.indexOf(op);
    op.results().stream()
        .flatMap(result -> result.uses().stream())
        .map(use -> body.indexOf(use.op()))
        .filter(user -> user > first)
        .findFirst()
        .ifPresent(user -> outline(body.subList(first, user + 1), "user", risk, context, edits));
  }

  /**
   * Whether an op is alone in a region that gets its values as block arguments. The wrapper cannot
   * be unwrapped if those have other types than its operands, as with the shards of a tensor.
   */
  private static boolean isAllThatAWrapperDoes(Op op) {
    Op wrapper = op.parent();
    return wrapper != null
        && wrapper.regions().size() == 1
        && !wrapper.uses().isEmpty()
        && wrapper.uses().size() == op.block().arguments().size()
        && !wrapper.isLoop()
        && op.block().ops().size() == 2
        && op.results().stream().anyMatch(result -> !result.uses().isEmpty());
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
        parent != null && !(parent.parent() == null && isModuleAround(parent, top));
        parent = parent.parent()) {
      top = parent;
    }
    return top;
  }

  private static boolean isModuleAround(Op outer, Op inner) {
    return outer.has(Trait.MODULE) || (!outer.facts().isListed() && inner.symbol().isPresent());
  }

  private static void outline(
      List<Op> ops, String variant, double risk, EditContext context, List<Edit> edits) {
    Program program = context.program();
    Op last = ops.get(ops.size() - 1);
    Op top = outermost(last);
    boolean keepsKind =
        top.facts().likely(Setting.RETURNS).isPresent()
            && top.facts().setting(Setting.ARGUMENT_PREFIX).isEmpty();
    String kind = keepsKind ? top.name() : program.facts().hostFunction().orElse("");
    String exit = program.facts().of(kind).likely(Setting.RETURNS).orElse(null);
    if (top.equals(last)
        || exit == null
        || context.standIns().isFrozen(top)
        || !context.knowledge().trusts(StandInKind.ARGUMENT)
        || (!keepsKind && top.seems(Trait.FUNCTION))) {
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
      ValueType type = context.types().of(free);
      if (producer != null && producer.seems(Trait.CONSTANT) && producer.symbolUses().isEmpty()) {
        body.addAll(OpMover.copiesOf(List.of(producer)));
      } else if (type == null || (keepsKind && !StandIns.accepts(top, type.key()))) {
        return;
      } else {
        String name = "%in" + last.origin() + "_" + count++;
        parameters.add(name + ": " + type.text());
        free.uses().forEach(use -> edit.replaceToken(context.tokens(), use.token(), name));
      }
    }
    body.addAll(OpMover.copiesOf(ops));
    // Most pipelines erase dead code before they reach the bug, so one result is returned.
    Value result =
        last.results().stream().filter(value -> !value.uses().isEmpty()).findFirst().orElse(null);
    ValueType type = result == null ? null : context.types().of(result);
    String newline = context.tokens().newline();
    String symbol =
        keepsKind && !top.isGeneric() && !FunctionSignature.isPrivate(top)
            ? context.tokens().text(top.symbolToken())
            : "@outlined";
    String arrow =
        type == null
            ? ""
            : type.text().startsWith("(") ? " -> (" + type.text() + ")" : " -> " + type.text();
    String returned =
        result == null || type == null ? "" : " " + result.name() + " : " + type.text();
    String header = kind + " " + symbol + "(" + parameters + ")" + arrow;
    body.add(0, new Piece.Text(header + " {" + newline));
    body.add(new Piece.Text(exit + returned + newline + "}" + newline));
    edit.add(OpMover.replacing(top, body));
    Set<Op> wanted =
        referencedFrom(program.ops().subList(ops.get(0).id(), last.lastNestedId() + 1), program);
    if (wanted.contains(top)) {
      return;
    }
    OpMover.withoutTerminator(top.block()).stream()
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

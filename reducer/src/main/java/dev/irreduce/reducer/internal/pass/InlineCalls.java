package dev.irreduce.reducer.internal.pass;

import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Piece;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.BranchChanges;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a call by the body of its function, and removes the function. It must be the only call,
 * or the program would grow.
 */
final class InlineCalls extends NamedPass {
  InlineCalls() {
    super("inline-calls", "Replace the only call of a function by its body");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    OpMover mover = new OpMover(context.program());
    for (FunctionSignature callee : context.functions()) {
      Op call = onlyCall(callee);
      int arguments = callee.argumentSlots().size();
      if (call == null
          || call.uses().size() != arguments
          || call.results().size() != callee.resultSlots().size()) {
        continue;
      }
      Region region = callee.op().regions().get(0);
      Edit.Builder edit =
          Edit.of(call, "the call of " + callee.op() + " does not matter, only its body", Edit.EVEN)
              .tag(FunctionSignature.isPrivate(callee.op()) ? Tag.PRESERVE : Tag.REPLACE)
              .add(new Change.EraseOp(callee.op()));
      for (int i = 0; i < arguments; i++) {
        Value parameter = callee.argument(i);
        if (parameter == null) {
          edit.abandon();
        } else {
          edit.add(new Change.ReplaceUses(parameter, callee.passedBy(call, i).value()));
        }
      }
      if (region.blocks().size() == 1) {
        inlineBlock(call, region.entry(), mover, edit);
      } else {
        inlineBranches(call, callee, context, mover, edit);
      }
      edit.into(edits);
    }
  }

  /** The call of a function that has a body and is called once, from outside itself; or null. */
  static @Nullable Op onlyCall(FunctionSignature callee) {
    List<Op> calls = callee.calls().orElse(List.of());
    Op call = callee.hasBody() && calls.size() == 1 ? calls.get(0) : null;
    return call == null || call.has(Trait.PORTS) || callee.op().contains(call) ? null : call;
  }

  private static void inlineBlock(Op call, Block block, OpMover mover, Edit.Builder edit) {
    List<Op> body = OpMover.withoutTerminator(block);
    Op exit = block.terminator();
    for (Value result : call.results()) {
      if (exit == null || exit.uses().size() != call.results().size()) {
        edit.abandon();
      } else {
        edit.add(new Change.ReplaceUses(result, exit.uses().get(result.index()).value()));
      }
    }
    edit.add(OpMover.replacing(call, OpMover.copiesOf(body))).addAll(mover.renameClashes(body));
    if (requireNonNullElse(call.parent(), call).symbol().isEmpty()) {
      edit.addAll(OpMover.addDialectPrefixes(body));
    }
  }

  /** Splits the caller's block at the call; each return becomes a jump to the second half. */
  private static void inlineBranches(
      Op call, FunctionSignature callee, EditContext context, OpMover mover, Edit.Builder edit) {
    Tokens tokens = context.tokens();
    Region region = callee.op().regions().get(0);
    List<Op> all = region.blocks().stream().flatMap(block -> block.ops().stream()).toList();
    String jump =
        all.stream()
            .flatMap(op -> op.facts().likely(Setting.JUMP).stream())
            .findFirst()
            .orElse(null);
    List<ValueType> types =
        call.results().stream().map(context.types()::of).filter(Objects::nonNull).toList();
    Op caller = call.parent();
    if (jump == null
        || caller == null
        || caller.symbol().isEmpty()
        || types.size() != call.results().size()
        || region.entry().ops().isEmpty()) {
      edit.abandon();
      return;
    }
    if (all.stream().allMatch(op -> op.facts().setting(Setting.JUMP).isEmpty())) {
      edit.tag(Tag.RELAX);
    }
    String suffix = "call" + call.origin();
    for (Block block : region.blocks().subList(1, region.blocks().size())) {
      edit.addAll(BranchChanges.relabel(tokens, block, "^" + suffix + "_" + block.index()))
          .addAll(block.arguments().stream().map(value -> new Change.Rename(value, "")).toList());
    }

    for (Op exit : callee.returns()) {
      edit.add(BranchChanges.jump(exit, jump + " ^" + suffix, exit.uses(), types));
    }
    StringJoiner parameters = new StringJoiner(", ", "(", ")").setEmptyValue("");
    for (Value result : call.results()) {
      String name = "%" + suffix + "_" + result.index();
      parameters.add(name + ": " + types.get(result.index()).text());
      result.uses().forEach(use -> edit.replaceToken(tokens, use.token(), name));
    }
    List<Piece> pieces = new ArrayList<>(OpMover.copiesOf(all));
    pieces.add(new Piece.Text("^" + suffix + parameters + ":" + tokens.newline()));
    edit.add(OpMover.replacing(call, pieces)).addAll(mover.renameClashes(all));
  }
}

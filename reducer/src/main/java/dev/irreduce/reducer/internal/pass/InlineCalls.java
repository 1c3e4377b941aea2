package dev.irreduce.reducer.internal.pass;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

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
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Inlines only a function's sole call, so that the program shrinks in the same step. */
final class InlineCalls extends NamedPass {
  InlineCalls() {
    super("inline-calls", "Replace the only call of a function by its body");
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    Moves moves = new Moves(subject.program());
    for (FunctionSignature callee : subject.functions()) {
      List<Op> calls = callee.calls().orElse(List.of());
      if (!callee.hasBody() || calls.size() != 1 || callee.op().contains(calls.get(0))) {
        continue;
      }
      Op call = calls.get(0);
      int arguments = callee.argumentSlots().size();
      if (call.uses().size() != arguments
          || call.results().size() != callee.resultSlots().size()
          || call.has(Trait.PORTS)) {
        continue;
      }
      Region region = callee.op().regions().get(0);
      Edit.Builder edit =
          Edit.of(call, "the call of " + callee.op() + " does not matter, only its body", Edit.EVEN)
              .tag(FunctionSignature.isPrivate(callee.op()) ? Tag.PRESERVE : Tag.REPLACE)
              .add(new Change.EraseOp(callee.op()));
      for (int i = 0; i < arguments; i++) {
        Value parameter = callee.argument(i);
        edit.add(
            parameter == null
                ? null
                : new Change.ReplaceUses(parameter, callee.passedBy(call, i).value()));
      }
      if (region.blocks().size() == 1) {
        inlineBlock(call, region.entry(), moves, edit);
      } else {
        inlineBranches(call, callee, subject, moves, edit);
      }
      edit.into(edits);
    }
  }

  private static void inlineBlock(Op call, Block block, Moves moves, Edit.Builder edit) {
    List<Op> body = Moves.body(block);
    Op exit = block.terminator();
    for (Value result : call.results()) {
      edit.add(
          exit == null || exit.uses().size() != call.results().size()
              ? null
              : new Change.ReplaceUses(result, exit.uses().get(result.index()).value()));
    }
    edit.add(Moves.over(call, Moves.lines(body))).addAll(moves.disambiguate(body));
    if (requireNonNullElse(call.parent(), call).symbol().isEmpty()) {
      edit.addAll(Moves.qualify(body));
    }
  }

  /** Splits the caller's block at the call; each return becomes a jump to the second half. */
  private static void inlineBranches(
      Op call, FunctionSignature callee, EditContext subject, Moves moves, Edit.Builder edit) {
    Tokens tokens = subject.tokens();
    Region region = callee.op().regions().get(0);
    List<Op> all = region.blocks().stream().flatMap(block -> block.ops().stream()).toList();
    String jump =
        all.stream()
            .flatMap(op -> op.facts().setting(Setting.JUMP).stream())
            .findFirst()
            .orElse(null);
    List<ValueType> types =
        call.results().stream().map(subject.types()::of).filter(Objects::nonNull).toList();
    Op caller = call.parent();
    if (jump == null
        || caller == null
        || caller.symbol().isEmpty()
        || types.size() != call.results().size()
        || region.entry().ops().isEmpty()) {
      edit.add(null);
      return;
    }
    String suffix = "call" + call.origin();
    for (Block block : region.blocks().subList(1, region.blocks().size())) {
      String label = "^" + suffix + "_" + block.index();
      edit.add(Change.replace(tokens.span(Range.of(block.labelToken())), label))
          .addAll(block.arguments().stream().map(value -> new Change.Rename(value, "")).toList());
      block
          .predecessors()
          .forEach(edge -> edit.add(Change.replace(tokens.span(Range.of(edge.token())), label)));
    }
    String typeList = types.stream().map(ValueType::text).collect(joining(", "));
    for (Op exit : callee.returns()) {
      List<Piece> pieces = new ArrayList<>(List.of(new Piece.Text(jump + " ^" + suffix)));
      for (Use use : exit.uses()) {
        pieces.add(new Piece.Text(use.index() == 0 ? "(" : ", "));
        pieces.add(new Piece.Copy(tokens.span(Range.of(use.token()))));
      }
      pieces.add(new Piece.Text(types.isEmpty() ? "" : " : " + typeList + ")"));
      edit.add(new Change.Splice(exit.span(), pieces));
    }
    StringJoiner parameters = new StringJoiner(", ", "(", ")").setEmptyValue("");
    for (Value result : call.results()) {
      String name = "%" + suffix + "_" + result.index();
      parameters.add(name + ": " + types.get(result.index()).text());
      result
          .uses()
          .forEach(use -> edit.add(Change.replace(tokens.span(Range.of(use.token())), name)));
    }
    List<Piece> pieces = new ArrayList<>(Moves.lines(all));
    pieces.add(new Piece.Text("^" + suffix + parameters + ":" + tokens.newline()));
    edit.add(Moves.over(call, pieces)).addAll(moves.disambiguate(all));
  }
}

package dev.irreduce.reducer.internal.pass;

import static java.util.Objects.requireNonNull;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.Carried;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Extents;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Region;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Makes a function return an op's result, and removes all that follows the op. Returning the result
 * keeps the compiler from erasing the op as dead code.
 */
final class ReturnEarly extends NamedPass {
  private static final int TRIED = 3;

  ReturnEarly() {
    super("return-early", "Return an intermediate value and drop what follows it", CallBudget.ONCE);
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    Optional<Op> suspect = firstSuspect(context);
    for (FunctionSignature function : context.functions()) {
      Op op = function.op();
      String exit = op.facts().likely(Setting.RETURNS).orElse(null);
      if (!function.hasBody()
          || exit == null
          || !op.referrers().isEmpty()
          || op.facts().setting(Setting.ARGUMENT_PREFIX).isPresent()) {
        continue;
      }
      leaveEndlessLoop(function, exit, context, edits);
      List<Op> body = OpMover.withoutTerminator(op.regions().get(0).entry());
      // Start at the likeliest suspect, since returning before it would lose the failure.
      int first =
          IntStream.range(0, body.size())
              .filter(i -> suspect.filter(body.get(i)::contains).isPresent())
              .findFirst()
              .orElse(0);
      body.stream()
          .skip(first)
          .flatMap(producer -> producer.results().stream())
          .filter(value -> !value.uses().isEmpty())
          .filter(value -> !requireNonNull(value.producer()).seems(Trait.CONSTANT))
          .limit(TRIED)
          .forEach(value -> returnValue(function, exit, value, context, edits));
    }
  }

  private static Optional<Op> firstSuspect(EditContext context) {
    return Arrays.stream(context.knowledge().suspects().toArray())
        .boxed()
        .flatMap(origin -> context.program().ops().stream().filter(op -> op.origin() == origin))
        .findFirst();
  }

  /** Other edits may leave a function that never returns. Its last branch becomes a return. */
  private static void leaveEndlessLoop(
      FunctionSignature function, String exit, EditContext context, List<Edit> edits) {
    Region region = function.op().regions().get(0);
    Op branch = region.blocks().get(region.blocks().size() - 1).terminator();
    if (branch != null
        && Carried.exits(region).isEmpty()
        && !context.standIns().isFrozen(function.op())) {
      Edit.Builder edit =
          Edit.of(branch, function.op() + " can return in place of " + branch, Edit.LIKELY)
              .tag(Tag.RELAX)
              .add(Change.replace(branch.span(), exit));
      IntStream.range(0, function.resultSlots().size())
          .forEach(result -> edit.drop(function.slotsOfResult(result)));
      edit.into(edits);
    }
  }

  private static void returnValue(
      FunctionSignature function, String exit, Value value, EditContext context, List<Edit> edits) {
    Tokens tokens = context.tokens();
    Op op = function.op();
    Op producer = requireNonNull(value.producer());
    Region region = op.regions().get(0);
    List<Op> rest =
        region.entry().ops().stream().filter(later -> later.id() > producer.id()).toList();
    ValueType type = context.types().of(value);
    if (type == null || rest.isEmpty() || (rest.size() == 1 && region.blocks().size() == 1)) {
      return;
    }
    ItemList outputs = function.outputs();
    boolean sameSignature =
        outputs.size() == 1
            && type.sameAs(context.types().type(tokens.text(outputs.items().get(0)), true));
    if (!sameSignature && context.standIns().isFrozen(op)) {
      return;
    }
    Edit.Builder edit =
        Edit.of(op, "nothing after " + producer + " is needed", Edit.EVEN)
            .variant(Edit.nameOf(value))
            .tag(
                sameSignature && op.facts().setting(Setting.RETURNS).isPresent()
                    ? Tag.REPLACE
                    : Tag.RELAX);
    Span tail = Extents.of(tokens, new Range(rest.get(0).range().from(), region.range().to()));
    String indentation =
        tokens.startsLine(rest.get(0).range().from())
            ? tokens.indentation(producer.range().from())
            : tokens.newline();
    String statement = exit + " " + value.name() + " : " + type.text();
    edit.add(Change.replace(tail, indentation + statement + tokens.newline()));
    if (!sameSignature) {
      int arrow = function.inputs().whole().to() + 1;
      int end =
          !tokens.is(arrow, Kind.ARROW)
              ? arrow
              : tokens.is(arrow + 1, Kind.LPAREN)
                  ? tokens.after(arrow + 1)
                  : tokens.typeEnd(arrow + 1);
      edit.add(
          Change.replace(
              new Span(tokens.end(arrow - 1), tokens.end(end - 1)), " -> " + type.text()));
    }
    edit.into(edits);
  }
}

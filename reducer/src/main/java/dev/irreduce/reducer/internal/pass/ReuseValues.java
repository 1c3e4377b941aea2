package dev.irreduce.reducer.internal.pass;

import static java.util.stream.Collectors.toSet;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import dev.irreduce.reducer.internal.edit.Tagger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces an op's result, or a function argument, by an earlier value of the same type. An op that
 * duplicates an earlier one is always replaced by that one.
 */
final class ReuseValues extends NamedPass {
  private static final int LOOKED_AT = 64;

  ReuseValues() {
    super("reuse-values", "Replace a result or function argument by an earlier value of its type");
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    context.functions().forEach(function -> mergeArguments(function, context, edits));
    for (Op op : context.editableOps()) {
      if (op.results().size() != 1
          || op.results().get(0).uses().isEmpty()
          || !op.successors().isEmpty()) {
        continue;
      }
      Value result = op.results().get(0);
      Set<Value> operands = op.uses().stream().map(Use::value).collect(toSet());
      List<Value> earlier =
          context.scopes().visibleAt(op, LOOKED_AT).stream()
              .filter(value -> context.sameType(result, value) && !operands.contains(value))
              .toList();
      Optional<Value> duplicate =
          earlier.stream().filter(value -> isDuplicate(op, value.producer())).findFirst();
      // Without a duplicate, try the nearest value and the farthest, which is often an argument.
      List<Value> choices =
          duplicate
              .map(List::of)
              .orElse(
                  earlier.size() <= 2
                      ? earlier
                      : List.of(earlier.get(0), earlier.get(earlier.size() - 1)));
      for (Value value : choices) {
        Edit.of(op, op + " can be " + value, duplicate.isPresent() ? Edit.SAFE : Edit.DOUBTFUL)
            .variant(Edit.nameOf(value))
            .add(new Change.EraseOp(op))
            .add(new Change.ReplaceUses(result, value))
            .tag(
                duplicate.isPresent()
                    ? Tag.PRESERVE
                    : context.tagger().replacing(op).weakest(Tagger.using(value)))
            .into(edits);
      }
    }
  }

  static boolean isDuplicate(Op op, @Nullable Op other) {
    return other != null
        && op.has(Trait.PURE)
        && op.regions().isEmpty()
        && op.name().equals(other.name())
        && op.uses().stream()
            .map(Use::value)
            .toList()
            .equals(other.uses().stream().map(Use::value).toList())
        && Types.spelling(op).equals(Types.spelling(other));
  }

  private static void mergeArguments(
      FunctionSignature function, EditContext context, List<Edit> edits) {
    List<Value> arguments =
        IntStream.range(0, function.argumentSlots().size())
            .mapToObj(function::argument)
            .filter(Objects::nonNull)
            .filter(argument -> !argument.uses().isEmpty())
            .toList();
    Map<String, List<Value>> firstTwoByType = new HashMap<>();
    for (Value later : arguments) {
      ValueType type = context.types().of(later);
      List<Value> earlier =
          type == null
              ? new ArrayList<>()
              : firstTwoByType.computeIfAbsent(type.key(), key -> new ArrayList<>());
      for (Value value : earlier) {
        Edit.Builder edit =
            Edit.of(Edit.nameOf(later), later + " can be " + value, Edit.LIKELY + 0.1)
                .variant(value.name())
                .add(new Change.ReplaceUses(later, value))
                .tag(context.tagger().changing(later));
        DropArguments.drop(function, later.index(), context, edit);
        edit.into(edits);
      }
      if (earlier.size() < 2) {
        earlier.add(later);
      }
    }
  }
}

package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.FunctionSignature;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

final class ReuseValues extends NamedPass {
  private static final int LOOKED_AT = 64;

  ReuseValues() {
    super("reuse-values", "Replace a result or function argument by an earlier value of its type");
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    subject.functions().forEach(function -> mergeArguments(function, subject, edits));
    for (Op op : subject.editableOps()) {
      if (op.results().size() != 1
          || op.results().get(0).uses().isEmpty()
          || !op.successors().isEmpty()) {
        continue;
      }
      Value result = op.results().get(0);
      List<Value> earlier =
          subject.scopes().visibleAt(op, LOOKED_AT).stream()
              .filter(
                  value ->
                      subject.sameType(result, value)
                          && op.uses().stream().noneMatch(use -> use.value().equals(value)))
              .toList();
      Optional<Value> twin =
          earlier.stream().filter(value -> isTwin(op, value.producer())).findFirst();
      // Without a twin: the nearest value, and the farthest, which is most often an argument.
      List<Value> choices =
          twin.map(List::of)
              .orElse(
                  earlier.size() <= 2
                      ? earlier
                      : List.of(earlier.get(0), earlier.get(earlier.size() - 1)));
      for (Value value : choices) {
        Edit.of(op, op + " can be " + value, twin.isPresent() ? Edit.SAFE : Edit.DOUBTFUL)
            .variant(Edit.nameOf(value))
            .add(new Change.EraseOp(op))
            .add(new Change.ReplaceUses(result, value))
            .tag(
                twin.isPresent()
                    ? Tag.PRESERVE
                    : subject.tagger().erasing(op).weakest(subject.tagger().changing(result)))
            .into(edits);
      }
    }
  }

  static boolean isTwin(Op op, @Nullable Op other) {
    return other != null
        && op.has(Trait.PURE)
        && op.regions().isEmpty()
        && Types.spelling(op).equals(Types.spelling(other))
        && op.uses().stream()
            .map(Use::value)
            .toList()
            .equals(other.uses().stream().map(Use::value).toList());
  }

  private static void mergeArguments(
      FunctionSignature function, EditContext subject, List<Edit> edits) {
    List<Value> arguments =
        IntStream.range(0, function.argumentSlots().size())
            .mapToObj(function::argument)
            .filter(Objects::nonNull)
            .filter(argument -> !argument.uses().isEmpty())
            .toList();
    for (int i = 1; i < arguments.size(); i++) {
      Value later = arguments.get(i);
      List<Value> earlier =
          arguments.subList(0, i).stream()
              .filter(value -> subject.sameType(later, value))
              .limit(2)
              .toList();
      for (Value value : earlier) {
        Edit.Builder edit =
            Edit.of(Edit.nameOf(later), later + " can be " + value, Edit.LIKELY + 0.1)
                .variant(value.name())
                .add(new Change.ReplaceUses(later, value))
                .tag(subject.tagger().changing(later));
        DropArguments.drop(function, later.index(), subject, edit);
        edit.into(edits);
      }
    }
  }
}

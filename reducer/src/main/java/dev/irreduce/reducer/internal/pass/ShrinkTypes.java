package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Located;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.Literals;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Simplifies types: tensors and vectors become scalars, layouts and other parameters go, and
 * structs lose fields. All places that spell a type change together, since ops demand that their
 * types agree.
 */
final class ShrinkTypes extends NamedPass {
  ShrinkTypes() {
    super(
        "shrink-types",
        "Drop layouts, fields and other parameters of types; make containers scalars",
        CallBudget.onceUpTo(10));
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    List<TypeSites> sites = TypeSites.of(subject.program());
    scalarise(sites, subject, edits);
    dropParameters(sites, subject.tokens(), edits);
    sites.forEach(site -> shrinkAggregate(site.places(), subject.tokens(), edits));
  }

  /**
   * Proposed only if all ops on tensors and vectors are element-wise, or can be replaced by their
   * one operand.
   */
  private static void scalarise(List<TypeSites> sites, EditContext subject, List<Edit> edits) {
    Tokens tokens = subject.tokens();
    Program program = subject.program();
    Edit.Builder edit =
        Edit.of("containers", "scalars will do in place of tensors and vectors", Edit.EVEN)
            .variant(program.ops().size())
            .tag(Tag.RELAX);
    for (TypeSites site : sites) {
      Optional<List<Type.Dimension>> shape = shapeOf(site.type().value());
      for (Range place : shape.isPresent() ? site.places() : List.<Range>of()) {
        if (site.isPinned(place)) {
          return;
        }
        Located<?> element = site.type().parts().get(shape.orElseThrow().size());
        edit.add(Change.replace(tokens.span(place), tokens.text(element.span())));
      }
    }
    for (Op op : program.ops()) {
      List<Optional<List<Type.Dimension>>> shapes =
          Stream.concat(op.uses().stream().map(Use::value), op.results().stream())
              .map(subject.types()::of)
              .filter(Objects::nonNull)
              .map(type -> shapeOf(type.parsed()))
              .distinct()
              .toList();
      boolean touches = shapes.stream().anyMatch(Optional::isPresent);
      Located<Attribute.Dense> dense =
          op.has(Trait.CONSTANT)
              ? Literals.denseAt(tokens, tokens.find(op.body(), Kind.LESS) - 1).orElse(null)
              : null;
      if (dense != null && op.has(Trait.ELEMENTWISE)) {
        edit.add(Change.replace(dense.span(), dense.value().body().toString()));
      } else if (touches
          && shapes.size() > 1
          && op.regions().isEmpty()
          && op.uses().size() == 1
          && op.results().size() == 1) {
        edit.add(new Change.EraseOp(op))
            .add(new Change.ReplaceUses(op.results().get(0), op.uses().get(0).value()));
      } else if (touches
          && !passesAnyType(op)
          && !op.seems(Trait.TERMINATOR)
          && !op.has(Trait.CALL)
          && !op.has(Trait.ELEMENTWISE)) {
        return;
      }
    }
    edit.into(edits);
  }

  private static boolean passesAnyType(Op op) {
    return !op.regions().isEmpty()
        && (!op.facts().isKnown() || op.isLoop() || op.has(Trait.CONDITIONAL));
  }

  /** The shape of a tensor or vector. */
  private static Optional<List<Type.Dimension>> shapeOf(Type type) {
    return type instanceof Type.Shaped shaped && shaped.container() != Type.Container.MEMREF
        ? Optional.of(shaped.dimensions())
        : Optional.empty();
  }

  /** Removes a trailing parameter, such as a layout, from all the types that have it. */
  private static void dropParameters(List<TypeSites> sites, Tokens tokens, List<Edit> edits) {
    Map<String, Edit.Builder> byParameter = new LinkedHashMap<>();
    Edit.Builder encodings =
        Edit.of("parameters", "no tensor needs an encoding", Edit.EVEN).tag(Tag.RELAX);
    for (TypeSites site : sites) {
      for (Range place : site.places()) {
        ItemList list = ItemList.of(tokens, tokens.inside(place.from() + 1));
        // Of a dialect's parameters, only the last is likely to be optional.
        boolean builtin = tokens.is(place.from(), Kind.WORD);
        for (int i = builtin ? 1 : Math.max(1, list.size() - 1); i < list.size(); i++) {
          Edit.Builder edit =
              site.is(Type.Container.TENSOR)
                  ? encodings
                  : byParameter.computeIfAbsent(
                      tokens.text(list.items().get(i)),
                      key ->
                          Edit.of(
                                  key,
                                  key + " in types does not matter",
                                  builtin ? Edit.EVEN : Edit.DOUBTFUL)
                              .tag(Tag.RELAX));
          edit.drop(List.of(list.slot(i)));
        }
      }
    }
    encodings.into(edits);
    byParameter.values().forEach(edit -> edit.into(edits));
  }

  /**
   * Gives a type such as {@code !llvm.struct<(f32, i64)>} fewer fields, or plain {@code i32} ones.
   */
  private static void shrinkAggregate(List<Range> ranges, Tokens tokens, List<Edit> edits) {
    Range first = ranges.get(0);
    int list = tokens.find(tokens.inside(first.from() + 1), Kind.LPAREN);
    if (!tokens.is(first.from(), Kind.BANG) || list < 0 || tokens.after(list) != first.to() - 1) {
      return;
    }
    List<String> fields = tokens.split(tokens.inside(list)).stream().map(tokens::text).toList();
    String name = tokens.text(first.from());
    Set<String> choices = new LinkedHashSet<>(List.of("i32"));
    if (fields.size() > 1) {
      choices.add(fields.get(0));
      choices.add(String.join(", ", fields.subList(0, (fields.size() + 1) / 2)));
    }
    choices.add(String.join(", ", Collections.nCopies(fields.size(), "i32")));
    choices.add(String.join(", ", fields));
    for (String choice : choices) {
      Edit.Builder edit =
          Edit.of(tokens.text(first), name + " can hold just " + choice, Edit.EVEN)
              .variant(choice)
              .tag(Tag.RELAX);
      ranges.forEach(
          range -> edit.add(Change.replace(tokens.span(range), name + "<(" + choice + ")>")));
      edit.into(edits);
    }
  }
}

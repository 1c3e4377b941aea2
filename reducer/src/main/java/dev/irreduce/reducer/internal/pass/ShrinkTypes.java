package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.ShapedType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Changes all occurrences of a type together, since ops demand that theirs agree. */
final class ShrinkTypes extends NamedPass {
  ShrinkTypes() {
    super(
        "shrink-types",
        "Drop layouts, fields and other parameters of types; make containers scalars",
        Effort.onceUpTo(10));
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    Map<String, List<Range>> sites = TypeSites.of(subject.program());
    scalarise(sites, subject, edits);
    dropParameters(sites, subject.tokens(), edits);
    sites.forEach((text, ranges) -> shrinkAggregate(text, ranges, subject.tokens(), edits));
  }

  /** Works when every op on the containers is element-wise; a splat then becomes its operand. */
  private static void scalarise(
      Map<String, List<Range>> sites, EditContext subject, List<Edit> edits) {
    Tokens tokens = subject.tokens();
    Program program = subject.program();
    Edit.Builder edit =
        Edit.of("containers", "scalars will do in place of tensors and vectors", Edit.EVEN)
            .variant(program.ops().size())
            .tag(Tag.RELAX);
    sites.forEach(
        (text, ranges) ->
            ShapedType.parse(text)
                .filter(type -> isContainer(type.name()))
                .ifPresent(
                    type ->
                        ranges.forEach(
                            range ->
                                edit.add(
                                    TypeSites.isPinned(tokens, range)
                                        ? null
                                        : Change.replace(tokens.span(range), type.element())))));
    for (Op op : program.ops()) {
      List<String> shapes =
          Stream.concat(op.uses().stream().map(Use::value), op.results().stream())
              .map(subject.types()::of)
              .filter(Objects::nonNull)
              .map(
                  type ->
                      ShapedType.parse(type.key())
                          .filter(shaped -> isContainer(shaped.name()))
                          .map(shaped -> shaped.dimensions().toString())
                          .orElse(""))
              .distinct()
              .toList();
      boolean touches = shapes.stream().anyMatch(shape -> !shape.isEmpty());
      int dense = tokens.find(op.body(), Kind.LESS) - 1;
      if (op.has(Trait.CONSTANT)
          && tokens.is(dense, "dense")
          && op.facts().setting(Setting.RESULT).isPresent()) {
        edit.add(
            Change.replace(
                tokens.span(new Range(dense, tokens.after(dense + 1))),
                tokens.text(tokens.inside(dense + 1))));
      } else if (touches
          && shapes.size() > 1
          && op.regions().isEmpty()
          && op.uses().size() == 1
          && op.results().size() == 1) {
        edit.add(new Change.EraseOp(op))
            .add(new Change.ReplaceUses(op.results().get(0), op.uses().get(0).value()));
      } else if (touches
          && op.regions().isEmpty()
          && !op.has(Trait.TERMINATOR)
          && !op.has(Trait.CALL)
          && !op.has(Trait.ELEMENTWISE)) {
        edit.add(null);
      }
    }
    edit.into(edits);
  }

  private static boolean isContainer(String name) {
    return name.equals("tensor") || name.equals("vector");
  }

  /** Removes a trailing parameter, such as a layout, from all the types that have it. */
  private static void dropParameters(
      Map<String, List<Range>> sites, Tokens tokens, List<Edit> edits) {
    Map<String, Edit.Builder> byParameter = new LinkedHashMap<>();
    Edit.Builder encodings =
        Edit.of("parameters", "no tensor needs an encoding", Edit.EVEN).tag(Tag.RELAX);
    sites.forEach(
        (text, ranges) ->
            ranges.forEach(
                range -> {
                  ItemList list = ItemList.of(tokens, tokens.inside(range.from() + 1));
                  boolean builtin = tokens.is(range.from(), Kind.WORD);
                  for (int i = builtin ? 1 : Math.max(1, list.size() - 1); i < list.size(); i++) {
                    String parameter = tokens.text(list.items().get(i));
                    if (text.startsWith("tensor<")) {
                      encodings.drop(List.of(list.slot(i)));
                    } else {
                      byParameter
                          .computeIfAbsent(
                              parameter,
                              key ->
                                  Edit.of(
                                          key,
                                          key + " in types does not matter",
                                          builtin ? Edit.EVEN : Edit.DOUBTFUL)
                                      .tag(Tag.RELAX))
                          .drop(List.of(list.slot(i)));
                    }
                  }
                }));
    encodings.into(edits);
    byParameter.values().forEach(edit -> edit.into(edits));
  }

  /** For a struct, array or the like: one field is enough, and a plain one. */
  private static void shrinkAggregate(
      String text, List<Range> ranges, Tokens tokens, List<Edit> edits) {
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
          Edit.of(text, name + " can hold just " + choice, Edit.EVEN)
              .variant(choice)
              .tag(Tag.RELAX);
      ranges.forEach(
          range -> edit.add(Change.replace(tokens.span(range), name + "<(" + choice + ")>")));
      edit.into(edits);
    }
  }
}

package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Located;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Makes dimensions smaller, and removes the first dimension of buffers. All dimensions of one size
 * change together, since ops demand that the sizes of their operands agree.
 */
final class ShrinkShapes extends NamedPass {
  ShrinkShapes() {
    super(
        "shrink-shapes",
        "Make dimensions 1, and drop leading dimensions with their subscripts",
        CallBudget.onceUpTo(6));
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    dropLeadingDimension(TypeSites.of(subject.program()), subject, edits);
    Map<String, List<Span>> places = placesOfSizes(subject);
    Set<String> ofParts = new HashSet<>();
    Set<String> reshaped = new TreeSet<>();
    for (Op op : places.isEmpty() ? List.<Op>of() : subject.program().ops()) {
      ofParts.addAll(TiedSizes.ofParts(op, subject));
      reshaped.addAll(TiedSizes.ofReshape(op, subject));
    }
    // Those are left to ScaleSizes.
    places.keySet().removeAll(ofParts);
    if (!reshaped.isEmpty() && places.keySet().containsAll(reshaped)) {
      List<Span> all =
          reshaped.stream().flatMap(size -> places.getOrDefault(size, List.of()).stream()).toList();
      shrink(String.join(", ", reshaped), all, "1", edits);
    }
    places.keySet().removeAll(reshaped);
    places.forEach(
        (size, spans) -> {
          shrink(size, spans, "1", edits);
          if (!size.equals("2") && !size.equals("?")) {
            shrink(size, spans, "2", edits);
          }
        });
  }

  private static void shrink(String size, List<Span> spans, String smaller, List<Edit> edits) {
    Edit.of(
            size,
            "size " + size + " can be " + smaller,
            smaller.equals("1") ? Edit.LIKELY + 0.1 : Edit.EVEN)
        .variant(smaller)
        .tag(Tag.RELAX)
        .addAll(spans.stream().map(span -> Change.replace(span, smaller)).toList())
        .into(edits);
  }

  /** For each size that could be smaller, where it stands in types and where ops repeat it. */
  static Map<String, List<Span>> placesOfSizes(EditContext subject) {
    Tokens tokens = subject.tokens();
    Map<String, List<Span>> bySize = new LinkedHashMap<>();
    Set<String> pinned = new HashSet<>(Set.of("1", "0"));
    for (TypeSites site : TypeSites.of(subject.program())) {
      List<Located<?>> sizes =
          site.dimensions().stream()
              .<Located<?>>map(dimension -> dimension.parts().get(0))
              .toList();
      for (Range place : site.places()) {
        for (Located<?> size : sizes) {
          String text = tokens.text(size.span());
          bySize.computeIfAbsent(text, key -> new ArrayList<>()).add(site.spanOf(size, place));
          if (site.isPinned(place)) {
            pinned.add(text);
          }
        }
      }
    }
    bySize.keySet().removeAll(pinned);
    Map<String, List<Integer>> restatements = restatements(bySize.keySet(), subject);
    bySize.forEach(
        (size, spans) ->
            restatements
                .getOrDefault(size, List.of())
                .forEach(token -> spans.add(tokens.span(Range.of(token)))));
    return bySize;
  }

  /**
   * Numbers in ops that repeat a size, as in a slice's list. Those up to 3 are too common to tell.
   */
  private static Map<String, List<Integer>> restatements(Set<String> sizes, EditContext subject) {
    Tokens tokens = subject.tokens();
    Map<String, List<Integer>> found = new HashMap<>();
    for (Op op : subject.program().ops()) {
      if (!op.seems(Trait.CONSTANT)
          && op.symbol().isEmpty()
          && !op.has(Trait.MODULE)
          && !op.results().isEmpty()) {
        op.forEachOwnToken(
            token -> {
              if (tokens.is(token, Kind.NUMBER)
                  && sizes.contains(tokens.text(token))
                  && Long.parseLong(tokens.text(token)) > 3
                  && !tokens.is(token + 1, "x")
                  && !subject
                      .program()
                      .facts()
                      .has(FactTable.Word.NOT_A_SIZE, tokens.text(token - 2))) {
                found.computeIfAbsent(tokens.text(token), size -> new ArrayList<>()).add(token);
              }
            });
      }
    }
    return found;
  }

  /**
   * Removes the first dimension of the buffers with the highest rank, and the first subscript on
   * them.
   */
  private static void dropLeadingDimension(
      List<TypeSites> sites, EditContext subject, List<Edit> edits) {
    Tokens tokens = subject.tokens();
    List<TypeSites> buffers =
        sites.stream().filter(site -> site.is(Type.Container.MEMREF)).toList();
    int rank = buffers.stream().mapToInt(site -> site.dimensions().size()).max().orElse(0);
    if (rank == 0) {
      return;
    }
    Edit.Builder edit =
        Edit.of("rank", "buffers of rank " + rank + " can lose a dimension", Edit.EVEN)
            .variant(rank)
            .tag(Tag.RELAX);
    for (TypeSites site : buffers) {
      List<Located<Type.Dimension>> shape = site.dimensions();
      for (Range place : shape.size() == rank ? site.places() : List.<Range>of()) {
        if (site.isPinned(place)) {
          return;
        }
        edit.add(Change.delete(site.spanOf(shape.get(0), place)));
      }
    }
    for (Value value : subject.program().values()) {
      ValueType type = subject.types().of(value);
      if (type != null
          && type.parsed() instanceof Type.Shaped shaped
          && shaped.container() == Type.Container.MEMREF
          && shaped.dimensions().size() == rank) {
        for (Use use : value.uses()) {
          for (int open = use.token() + 1;
              tokens.is(open, Kind.LSQUARE);
              open = tokens.after(open)) {
            ItemList subscripts = ItemList.of(tokens, tokens.inside(open));
            edit.drop(subscripts.size() == rank ? List.of(subscripts.slot(0)) : List.of());
          }
        }
      }
    }
    edit.into(edits);
  }
}

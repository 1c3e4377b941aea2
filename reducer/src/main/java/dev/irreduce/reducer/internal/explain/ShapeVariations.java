package dev.irreduce.reducer.internal.explain;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.irreduce.oracles.Verdict;
import dev.irreduce.parser.Located;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.document.Text;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.explain.Variation.Topic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Varies ranks, sizes and containers. The types of one container and shape, such as {@code
 * vector<4xf32>} and its mask {@code vector<4xi1>}, change together. If that is invalid, all shaped
 * types do.
 */
final class ShapeVariations {
  private static final String EVERYWHERE = " and the other shaped types to match";
  private static final Pattern NUMBER = Pattern.compile("\\d{1,15}");

  private final Variations into;
  private final Tokens tokens;
  private final List<Located<Type>> shaped;

  private ShapeVariations(Variations into) {
    this.into = into;
    tokens = into.tokens;
    shaped =
        SpelledTypes.in(into.program).stream()
            .filter(type -> type.value() instanceof Type.Shaped || !dimensionsOf(type).isEmpty())
            .filter(type -> !sizesOf(type).contains("*"))
            .toList();
  }

  static void addTo(Variations into) {
    ShapeVariations maker = new ShapeVariations(into);
    double delay = 0;
    for (List<Located<Type>> group :
        maker.shaped.stream()
            .collect(
                groupingBy(
                    type -> maker.nameOf(type) + maker.sizesOf(type), LinkedHashMap::new, toList()))
            .values()) {
      List<String> types =
          SpelledTypes.byText(into.tokens, group.stream()).keySet().stream()
              .map(Variations::quote)
              .toList();
      String subject =
          types.size() == 1
              ? "The type " + types.get(0)
              : "The types "
                  + types.get(0)
                  + " and "
                  + (types.size() == 2 ? types.get(1) : "others of that shape");
      maker.ranks(new Topic(subject, delay, 0.7), group);
      maker.sizes(new Topic(subject, delay + 0.2, 0.8), group);
      maker.containers(new Topic(subject, delay + 0.2, 1), group);
      delay += 0.1;
    }
  }

  private String nameOf(Located<Type> type) {
    return tokens.text(tokens.at(type.span().start()));
  }

  private static List<Span> dimensionsOf(Located<Type> type) {
    return type.parts().stream()
        .flatMap(part -> part.as(Type.Dimension.class))
        .map(Located::span)
        .toList();
  }

  /** Each as the text spells it: {@code 4}, {@code ?} or {@code [4]}. */
  private List<String> sizesOf(Located<Type> type) {
    return dimensionsOf(type).stream()
        .map(span -> tokens.text(new Span(span.start(), span.end() - 1)).strip())
        .toList();
  }

  private List<Change> reshaping(List<Located<Type>> types, UnaryOperator<List<String>> change) {
    List<Change> changes = new ArrayList<>();
    for (Located<Type> type : types) {
      List<Span> old = dimensionsOf(type);
      int start = type.parts().get(0).span().start();
      changes.add(
          Change.replace(
              new Span(start, old.isEmpty() ? start : old.get(old.size() - 1).end()),
              change.apply(sizesOf(type)).stream().map(size -> size + "x").collect(joining())));
    }
    return changes;
  }

  private void ranks(Topic topic, List<Located<Type>> group) {
    int rank = sizesOf(group.get(0)).size();
    List<Located<Type>> ofRank =
        shaped.stream().filter(type -> sizesOf(type).size() == rank).toList();
    BiConsumer<Variations, Verdict> sequel =
        (next, verdict) -> {
          if (verdict == Verdict.DISAPPEARS) {
            // A map or a permutation may bring back what the rank was needed for.
            AttributeVariations.addOptions(next);
          } else if (verdict == Verdict.SURVIVES) {
            LiteralVariations.addUnevenElements(next);
          }
        };
    for (int other : rank == 0 ? List.of(1, 2) : List.of(rank - 1, rank + 1)) {
      String label = "with rank " + other;
      into.add(topic, label, label, reranking(group, rank, other), sequel);
      into.add(topic, label + EVERYWHERE, label, reranking(ofRank, rank, other), sequel);
      // The search's own edit also knows permutations and axes, but only for the highest rank.
      if (other < rank && shaped.stream().allMatch(type -> sizesOf(type).size() <= rank)) {
        for (Edit edit : into.editsOf("drop-rank")) {
          into.add(topic, label + EVERYWHERE, label, edit.changes(), sequel);
        }
      }
    }
  }

  /** Drops or repeats the first dimension of types, and the first subscript on their values. */
  private List<Change> reranking(List<Located<Type>> types, int rank, int other) {
    List<Change> changes = reshaping(types, sizes -> resized(sizes, other, "2"));
    Set<String> spellings = SpelledTypes.byText(tokens, types.stream()).keySet();
    for (Value value : into.program.values()) {
      if (into.typeOf(value)
          .filter(type -> spellings.contains(into.context.types().resolved(type.text())))
          .isEmpty()) {
        continue;
      }
      for (Use use : value.uses()) {
        for (int open = use.token() + 1; tokens.is(open, Kind.LSQUARE); open = tokens.after(open)) {
          List<String> items =
              ItemList.of(tokens, tokens.inside(open)).items().stream().map(tokens::text).toList();
          if (items.size() == rank) {
            String subscripts = String.join(", ", resized(items, other, anIndexAt(use.op())));
            changes.add(Change.replace(tokens.span(tokens.group(open)), "[" + subscripts + "]"));
          }
        }
      }
    }
    return changes;
  }

  /** The list, cut or lengthened at its front. New items copy the first, if there is one. */
  private static List<String> resized(List<String> items, int length, String orElse) {
    List<String> longer =
        new ArrayList<>(Collections.nCopies(length, items.isEmpty() ? orElse : items.get(0)));
    longer.addAll(items);
    return longer.subList(items.size(), longer.size());
  }

  private String anIndexAt(Op op) {
    return into.context.scopes().visibleAt(op, OperandVariations.NEAREST_VALUES).stream()
        .filter(
            value ->
                into.typeOf(value)
                    .filter(type -> type.parsed() instanceof Type.IndexType)
                    .isPresent())
        .map(Value::name)
        .findFirst()
        .orElse("0");
  }

  private void sizes(Topic topic, List<Located<Type>> group) {
    List<String> sizes = sizesOf(group.get(0));
    if (sizes.isEmpty()) {
      return;
    }
    boolean vector =
        group.get(0).value() instanceof Type.Shaped type
            && type.container() == Type.Container.VECTOR;
    List<UnaryOperator<List<String>>> ways =
        List.of(
            at(0, size -> open(size, vector)),
            each(size -> NUMBER.matcher(size).replaceAll(n -> "" + 2 * Long.parseLong(n.group()))),
            each(size -> size.replaceAll("\\d+|\\?", "1")),
            each(size -> size.replaceAll("\\d+|\\?", "3")),
            at(sizes.size() - 1, size -> open(size, vector)));
    for (UnaryOperator<List<String>> way : ways) {
      if (!way.apply(sizes).equals(sizes)) {
        String label = "with the shape " + Variations.quote(String.join("x", way.apply(sizes)));
        into.add(topic, label, label, reshaping(group, way), Variation.NO_SEQUEL);
        into.add(topic, label + EVERYWHERE, label, reshaping(shaped, way), Variation.NO_SEQUEL);
      }
    }
  }

  /** Makes a fixed size dynamic or scalable, and any other size fixed. */
  private static String open(String size, boolean vector) {
    if (NUMBER.matcher(size).matches()) {
      return vector ? "[" + size + "]" : "?";
    }
    return size.equals("?") ? "4" : size.replaceAll("[\\[\\]]", "");
  }

  private static UnaryOperator<List<String>> each(UnaryOperator<String> change) {
    return sizes -> sizes.stream().map(change).toList();
  }

  private static UnaryOperator<List<String>> at(int index, UnaryOperator<String> change) {
    return sizes ->
        IntStream.range(0, sizes.size())
            .mapToObj(i -> i == index ? change.apply(sizes.get(i)) : sizes.get(i))
            .toList();
  }

  private void containers(Topic topic, List<Located<Type>> group) {
    if (!(group.get(0).value() instanceof Type.Shaped)) {
      return;
    }
    String own = nameOf(group.get(0));
    List<Located<Type>> alike = shaped.stream().filter(type -> nameOf(type).equals(own)).toList();
    for (Type.Container container : Type.Container.values()) {
      String name = Text.label(container);
      String label = "with a " + name;
      into.add(topic, label, label, renaming(group, name), Variation.NO_SEQUEL);
      into.add(topic, label + EVERYWHERE, label, renaming(alike, name), Variation.NO_SEQUEL);
    }
    into.add(
        topic,
        "with a scalar",
        group.stream()
            .map(
                type ->
                    Change.replace(
                        type.span(), tokens.text(type.parts().get(sizesOf(type).size()).span())))
            .toList());
  }

  private List<Change> renaming(List<Located<Type>> types, String name) {
    return types.stream().map(type -> into.replace(tokens.at(type.span().start()), name)).toList();
  }
}

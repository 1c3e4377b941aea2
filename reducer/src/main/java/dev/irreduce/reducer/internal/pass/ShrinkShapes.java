package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.analysis.ShapedType;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.edit.Change;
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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Changes equal sizes together, since ops demand that their operands' sizes agree. */
final class ShrinkShapes extends NamedPass {
  private static final Pattern SIZE = Pattern.compile("\\G\\s*\\[?(\\d{1,18}|\\?)]?\\s*x");

  ShrinkShapes() {
    super(
        "shrink-shapes",
        "Make dimensions 1, and drop leading dimensions with their subscripts",
        Effort.onceUpTo(6));
  }

  @Override
  void propose(EditContext subject, List<Edit> edits) {
    Tokens tokens = subject.tokens();
    Map<String, List<Range>> sites = TypeSites.of(subject.program());
    Map<String, List<Span>> bySize = new LinkedHashMap<>();
    Set<String> pinned = new HashSet<>(Set.of("1", "0"));
    sites.values().stream()
        .flatMap(List::stream)
        .forEach(
            site ->
                sizes(tokens, site)
                    .forEach(
                        span -> {
                          bySize
                              .computeIfAbsent(tokens.text(span), size -> new ArrayList<>())
                              .add(span);
                          if (TypeSites.isPinned(tokens, site)) {
                            pinned.add(tokens.text(span));
                          }
                        }));
    dropLeadingDimension(sites, subject, edits);
    bySize.keySet().removeAll(pinned);
    bySize.forEach(
        (size, spans) -> {
          for (String smaller :
              size.equals("2") || size.equals("?") ? List.of("1") : List.of("1", "2")) {
            Edit.Builder edit =
                Edit.of(
                        size,
                        "size " + size + " can be " + smaller,
                        smaller.equals("1") ? Edit.LIKELY + 0.1 : Edit.EVEN)
                    .variant(smaller)
                    .tag(Tag.RELAX);
            spans.forEach(span -> edit.add(Change.replace(span, smaller)));
            restatements(size, subject)
                .forEach(token -> edit.add(Change.replace(tokens.span(Range.of(token)), smaller)));
            edit.into(edits);
          }
        });
  }

  private static List<Span> sizes(Tokens tokens, Range site) {
    Matcher size =
        SIZE.matcher(tokens.text()).region(tokens.end(site.from() + 1), tokens.end(site.to() - 1));
    List<Span> spans = new ArrayList<>();
    while (size.find()) {
      spans.add(new Span(size.start(1), size.end(1)));
    }
    return spans;
  }

  /** Numbers in ops that repeat a size, as in a reshape's attribute or a slice's list. */
  private static List<Integer> restatements(String size, EditContext subject) {
    Tokens tokens = subject.tokens();
    List<Integer> found = new ArrayList<>();
    for (Op op : subject.program().ops()) {
      if (!op.has(Trait.CONSTANT)
          && op.symbol().isEmpty()
          && !op.has(Trait.MODULE)
          && !op.results().isEmpty()
          && Long.parseLong(size.replace("?", "0")) > 3) {
        op.forEachOwnToken(
            token -> {
              if (tokens.is(token, size)
                  && !tokens.is(token + 1, "x")
                  && !tokens.is(token - 2, "alignment")) {
                found.add(token);
              }
            });
      }
    }
    return found;
  }

  /** Lowers the rank of all memory types that have the highest, and of the subscripts on them. */
  private static void dropLeadingDimension(
      Map<String, List<Range>> sites, EditContext subject, List<Edit> edits) {
    Tokens tokens = subject.tokens();
    List<Range> buffers =
        sites.entrySet().stream()
            .filter(entry -> entry.getKey().startsWith("memref<"))
            .flatMap(entry -> entry.getValue().stream())
            .toList();
    int rank = buffers.stream().mapToInt(site -> sizes(tokens, site).size()).max().orElse(0);
    Edit.Builder edit =
        Edit.of("rank", "buffers of rank " + rank + " can lose a dimension", Edit.EVEN)
            .variant(rank)
            .tag(Tag.RELAX);
    for (Range site : buffers) {
      List<Span> sizes = sizes(tokens, site);
      if (rank > 0 && sizes.size() == rank) {
        int end = tokens.text().indexOf('x', sizes.get(0).end()) + 1;
        edit.add(
            TypeSites.isPinned(tokens, site)
                ? null
                : Change.delete(new Span(sizes.get(0).start(), end)));
      }
    }
    for (Value value : subject.program().values()) {
      ValueType type = subject.types().of(value);
      if (rank > 0
          && type != null
          && ShapedType.parse(type.key())
              .filter(
                  shaped -> shaped.name().equals("memref") && shaped.dimensions().size() == rank)
              .isPresent()) {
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

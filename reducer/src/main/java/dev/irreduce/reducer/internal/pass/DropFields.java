package dev.irreduce.reducer.internal.pass;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.edit.Edit;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Simplifies what a dialect's type holds: its named fields, the types nested in it, and the
 * function types of values. All places that spell a type change together.
 */
final class DropFields extends NamedPass {
  DropFields() {
    super(
        "drop-fields",
        "Remove the fields of a record type, and simplify the types inside a type",
        CallBudget.onceUpTo(4));
  }

  @Override
  void propose(EditContext context, List<Edit> edits) {
    List<TypeSites> sites =
        TypeSites.of(context.program()).stream()
            .filter(site -> context.tokens().is(site.places().get(0).from(), Kind.BANG))
            .toList();
    if (!sites.isEmpty()) {
      dropNamedFields(sites, context.tokens(), edits);
      replaceNestedTypes(sites, context.tokens(), edits);
    }
    emptyFunctionTypes(context.tokens(), edits);
  }

  /**
   * Proposes each field that no op names. A type that refers to itself has several spellings, so a
   * field is known by the text before its list, such as {@code !fir.type<node}, and by its name.
   */
  private static void dropNamedFields(List<TypeSites> sites, Tokens tokens, List<Edit> edits) {
    Set<String> named = new HashSet<>();
    for (int token = 0; token < tokens.count(); token++) {
      boolean declaresAField =
          tokens.is(token + 1, Kind.COLON) && tokens.touchesPrevious(token + 1);
      if (tokens.is(token, Kind.STRING) || (tokens.is(token, Kind.WORD) && !declaresAField)) {
        named.add(tokens.unquoted(token));
      }
    }
    Map<String, Edit.Builder> byField = new LinkedHashMap<>();
    for (TypeSites site : sites) {
      for (Range place : site.places()) {
        int brace = tokens.find(tokens.inside(place.from() + 1), Kind.LBRACE);
        int open = brace < 0 ? place.from() + 1 : brace;
        Range inside = tokens.inside(open);
        ItemList fields = ItemList.of(tokens, inside, brace < 0 ? inside : tokens.group(open));
        String type = tokens.text(new Range(place.from(), open));
        for (int i = 0; i < fields.size(); i++) {
          int name = fields.items().get(i).from();
          if (tokens.is(name, Kind.WORD)
              && tokens.is(name + 1, Kind.COLON)
              && !named.contains(tokens.text(name))) {
            String field = "field " + tokens.text(name) + " of " + type.replace('<', ' ');
            byField
                .computeIfAbsent(
                    field,
                    key -> Edit.of(key, key + " is not needed", Edit.SAFE * 2).tag(Tag.RELAX))
                .drop(List.of(fields.slot(i)));
          }
        }
      }
    }
    byField.values().forEach(edit -> edit.into(edits));
  }

  /** Makes a type {@code i32} if it only stands inside others, so that no value has that type. */
  private static void replaceNestedTypes(List<TypeSites> sites, Tokens tokens, List<Edit> edits) {
    BitSet nested = new BitSet();
    sites.forEach(site -> site.places().forEach(place -> nested.set(place.from() + 1, place.to())));
    for (TypeSites site : sites) {
      if (site.places().stream().allMatch(place -> nested.get(place.from()))) {
        Range first = site.places().get(0);
        Edit.Builder edit =
            Edit.of(
                    tokens.text(first),
                    tokens.text(first.from()) + " inside other types can be i32",
                    Edit.DOUBTFUL)
                .tag(Tag.RELAX);
        site.places().forEach(place -> edit.add(Change.replace(tokens.span(place), "i32")));
        edit.into(edits);
      }
    }
  }

  /** Makes the type of a function value {@code () -> ()}, in the function's declaration too. */
  private static void emptyFunctionTypes(Tokens tokens, List<Edit> edits) {
    Map<String, List<Range>> places = new LinkedHashMap<>();
    Set<String> ofValues = new LinkedHashSet<>();
    for (int open = 0; open < tokens.count(); open++) {
      if (tokens.is(open, Kind.LPAREN) && tokens.is(tokens.after(open), Kind.ARROW)) {
        Range type = new Range(open, tokens.typeEnd(open));
        places.computeIfAbsent(tokens.text(type), text -> new ArrayList<>()).add(type);
        boolean inAList = tokens.is(open - 1, Kind.LPAREN);
        boolean inAType = tokens.is(open - 1, Kind.LESS) && tokens.is(open - 2, Kind.BANG);
        if (inAList || inAType) {
          ofValues.add(tokens.text(type));
        }
      }
    }
    ofValues.remove("() -> ()");
    for (String type : ofValues) {
      Edit.Builder edit =
          Edit.of(type, "a function value needs no arguments or results", Edit.EVEN).tag(Tag.RELAX);
      places
          .getOrDefault(type, List.of())
          .forEach(place -> edit.add(Change.replace(tokens.span(place), "() -> ()")));
      edit.into(edits);
    }
  }
}

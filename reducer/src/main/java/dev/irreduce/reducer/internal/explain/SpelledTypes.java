package dev.irreduce.reducer.internal.explain;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.irreduce.parser.Located;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import dev.irreduce.parser.internal.typed.TypedReader;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the places where a program spells the types of its values. */
final class SpelledTypes {
  private SpelledTypes() {}

  /**
   * In the order of the text, each type before those inside it. The type of an attribute, as in
   * {@code axis = 1 : i32}, is left out, unless it is a constant's value.
   */
  static List<Located<Type>> in(Program program) {
    Tokens tokens = program.tokens();
    BitSet ofAttributes = new BitSet();
    for (Op op : program.ops()) {
      for (DictionaryEntry entry : new Header(op).entries()) {
        if (!op.has(Trait.CONSTANT)
            && !entry.valueRange().isEmpty()
            && !(entry.value().value() instanceof Type)) {
          Span value = tokens.span(entry.valueRange());
          ofAttributes.set(value.start(), value.end());
        }
      }
    }
    return TypedReader.typesIn(tokens, new Range(0, tokens.count())).stream()
        .filter(type -> !ofAttributes.get(type.span().start()))
        // A clause such as `overflow<nsw>` only looks like a type.
        .filter(
            type ->
                !(type.value() instanceof Type.DialectType named)
                    || named.name().startsWith("!")
                    || program.facts().has(FactTable.Word.BARE_TYPE, named.name()))
        .toList();
  }

  /** The places, grouped by their text. */
  static Map<String, List<Located<Type>>> byText(Tokens tokens, Stream<Located<Type>> types) {
    return types.collect(
        groupingBy(type -> tokens.text(type.span()), LinkedHashMap::new, toList()));
  }

  static List<Change> replacing(List<Located<Type>> places, String text) {
    return places.stream().<Change>map(place -> Change.replace(place.span(), text)).toList();
  }

  static boolean encloses(Located<?> outer, Located<?> inner) {
    return !outer.span().equals(inner.span())
        && outer.span().start() <= inner.span().start()
        && inner.span().end() <= outer.span().end();
  }
}

package dev.irreduce.parser.internal.typed;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Located;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Slot;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One {@code key = value} of an attribute dictionary in the text. The value is parsed only when it
 * is asked for.
 *
 * @param slot its place in the dictionary; dropping the last entry drops the braces too
 */
public record DictionaryEntry(Tokens tokens, Slot slot) {
  /** The entries of the dictionary that opens at this brace. */
  public static List<DictionaryEntry> in(Tokens tokens, int open) {
    boolean properties = tokens.is(open - 1, Kind.LESS);
    int from = properties || tokens.is(open - 1, "attributes") ? open - 1 : open;
    // The braces go with the last entry, unless they are a value, as in `window = {...}`.
    Range whole =
        tokens.is(open - 1, Kind.EQUALS)
            ? tokens.inside(open)
            : new Range(from, tokens.after(properties ? from : open));
    ItemList list = ItemList.of(tokens, tokens.inside(open), whole);
    List<DictionaryEntry> entries = new ArrayList<>(list.size());
    for (int i = 0; i < list.size(); i++) {
      Kind first = tokens.kind(list.items().get(i).from());
      if (first == Kind.WORD || first == Kind.STRING) {
        entries.add(new DictionaryEntry(tokens, list.slot(i)));
      }
    }
    return entries;
  }

  /** The key as the text spells it, with its quotes if it has any. */
  public String spelledKey() {
    return tokens.text(slot.range().from());
  }

  /** The key without quotes. */
  public String key() {
    return tokens.unquoted(slot.range().from());
  }

  /** The tokens after the equals sign. There are none if the key stands alone. */
  public Range valueRange() {
    Range whole = slot.range();
    return new Range(Math.min(whole.from() + 2, whole.to()), whole.to());
  }

  public Located<Attribute> value() {
    return slot.range().size() == 1
        ? new Located<>(new Attribute.Unit(), tokens.span(valueRange()), List.of())
        : TypedReader.attribute(tokens, valueRange());
  }

  /**
   * The items of {@code [a, b]} or {@code array<i32: a, b>}, as a list that edits can shorten; or
   * null.
   */
  public @Nullable ItemList items() {
    int value = valueRange().from();
    if (tokens.is(value, Kind.LSQUARE)) {
      return ItemList.of(tokens, tokens.inside(value));
    }
    boolean dense =
        tokens.is(value, "array")
            && tokens.is(value + 1, Kind.LESS)
            && tokens.is(value + 3, Kind.COLON);
    return dense ? ItemList.of(tokens, new Range(value + 4, tokens.partner(value + 1))) : null;
  }
}

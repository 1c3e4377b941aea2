package dev.irreduce.parser.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A comma-separated list in the text.
 *
 * @param items the tokens of each item
 * @param whole what is removed with the last item: the items alone, or also their brackets or
 *     keyword
 * @param before the text to write before the first item that is added to an empty list
 * @param after the text to write after the items of such a list
 */
public record ItemList(List<Range> items, Range whole, String before, String after) {
  /** A list whose surroundings stay when it becomes empty. */
  public static ItemList of(Tokens tokens, Range contents) {
    return of(tokens, contents, contents);
  }

  /** A list that takes {@code whole} with it when it becomes empty. */
  public static ItemList of(Tokens tokens, Range contents, Range whole) {
    return new ItemList(tokens.split(contents), whole, "", "");
  }

  public int size() {
    return items.size();
  }

  public Slot slot(int index) {
    return new Slot(this, index);
  }

  /** The item that holds this token, or null. */
  public @Nullable Slot slotOf(int token) {
    int index = Range.indexHolding(items, token);
    return index < 0 ? null : slot(index);
  }
}

package dev.irreduce.parser.internal.syntax;

/** One item of a list. */
public record Slot(ItemList list, int index) {
  public Range range() {
    return list.items().get(index);
  }
}

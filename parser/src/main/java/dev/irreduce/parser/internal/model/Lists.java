package dev.irreduce.parser.internal.model;

import java.util.ArrayList;
import java.util.List;

/**
 * Appends to the lists of the model. Most have at most two items, and those stay compact immutable
 * lists.
 */
final class Lists {
  private Lists() {}

  static <T> List<T> append(List<T> list, T item) {
    if (list.size() < 2) {
      return list.isEmpty() ? List.of(item) : List.of(list.get(0), item);
    }
    List<T> growing = list.size() == 2 ? new ArrayList<>(list) : list;
    growing.add(item);
    return growing;
  }
}

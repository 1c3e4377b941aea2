package dev.irreduce.parser.internal.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Helpers for the lists of the model. */
public final class Lists {
  private Lists() {}

  /** Most lists have at most two items, and those stay compact immutable lists. */
  static <T> List<T> append(List<T> list, T item) {
    if (list.size() < 2) {
      return list.isEmpty() ? List.of(item) : List.of(list.get(0), item);
    }
    List<T> growing = list.size() == 2 ? new ArrayList<>(list) : list;
    growing.add(item);
    return growing;
  }

  /** How many items pass a test, in a list where all those come first. It searches by halves. */
  public static <T> int countWhile(List<T> list, Predicate<T> test) {
    int low = 0;
    int high = list.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(list.get(middle))) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}

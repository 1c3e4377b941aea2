package dev.irreduce.parser;

import java.util.ArrayList;
import java.util.List;

/** Grows the model's lists, which start as the shared empty list because most stay empty. */
final class Lists {
  private Lists() {}

  static <T> List<T> append(List<T> list, T item) {
    List<T> growing = list.isEmpty() ? new ArrayList<>(2) : list;
    growing.add(item);
    return growing;
  }
}

package dev.irreduce.parser.internal.edit;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.syntax.ItemList;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Slot;
import dev.irreduce.parser.internal.syntax.Tokens;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects removals from and additions to lists, so that the commas of each come out right. */
final class ListChanges {
  private final Tokens tokens;
  private final Map<Key, Pending> lists = new LinkedHashMap<>();
  private final Map<Range, Integer> decrements = new LinkedHashMap<>();

  private record Key(Range whole, int firstToken) {}

  private record Pending(ItemList list, BitSet dropped, List<String> added) {}

  ListChanges(Tokens tokens) {
    this.tokens = tokens;
  }

  void drop(Slot slot) {
    pending(slot.list()).dropped().set(slot.index());
  }

  void add(ItemList list, String item) {
    pending(list).added().add(item);
  }

  /** Lowers a count by one. */
  void decrement(Slot count) {
    decrements.merge(count.range(), 1, Integer::sum);
  }

  private Pending pending(ItemList list) {
    Key key = new Key(list.whole(), list.size() == 0 ? -1 : list.items().get(0).from());
    return lists.computeIfAbsent(key, absent -> new Pending(list, new BitSet(), new ArrayList<>()));
  }

  List<Change.Splice> splices() {
    List<Change.Splice> splices = new ArrayList<>();
    lists.values().forEach(pending -> addSplices(pending, splices));
    decrements.forEach(
        (count, by) ->
            splices.add(
                Change.replace(
                    tokens.span(count),
                    Integer.toString(Integer.parseInt(tokens.text(count)) - by))));
    return splices;
  }

  private void addSplices(Pending pending, List<Change.Splice> splices) {
    ItemList list = pending.list();
    String added = String.join(", ", pending.added());
    int lastKept = pending.dropped().previousClearBit(list.size() - 1);
    if (list.size() == 0) {
      splices.add(Change.replace(tokens.span(list.whole()), list.before() + added + list.after()));
      return;
    }
    int end = tokens.span(list.items().get(list.size() - 1)).end();
    if (lastKept < 0 && added.isEmpty()) {
      String empty = list.before() + list.after();
      splices.add(
          empty.isEmpty()
              ? Change.delete(Extents.of(tokens, list.whole()))
              : Change.replace(tokens.span(list.whole()), empty));
    } else if (lastKept < 0) {
      splices.add(Change.replace(new Span(start(list, 0), end), added));
    } else {
      pending.dropped().stream()
          .filter(index -> index < lastKept)
          .forEach(
              index ->
                  splices.add(Change.delete(new Span(start(list, index), start(list, index + 1)))));
      Span tail = new Span(tokens.span(list.items().get(lastKept)).end(), end);
      splices.add(added.isEmpty() ? Change.delete(tail) : Change.replace(tail, ", " + added));
    }
  }

  private int start(ItemList list, int index) {
    return tokens.start(list.items().get(index).from());
  }
}

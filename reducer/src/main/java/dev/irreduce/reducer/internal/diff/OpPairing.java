package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.model.Op;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Two lists of ops, paired by a series of keys from strict to loose. Each key pairs what the ones
 * before it have left. Ops with the same key are paired in their order.
 *
 * @param pairs in the order of the first list
 */
record OpPairing(Map<Op, Op> pairs, List<Op> onlyFirst, List<Op> onlySecond) {
  static OpPairing of(
      List<Op> first,
      List<Op> second,
      List<Function<Op, Object>> firstKeys,
      List<Function<Op, Object>> secondKeys) {
    Map<Op, Op> found = new HashMap<>();
    Set<Op> taken = new HashSet<>();
    for (int level = 0;
        level < firstKeys.size() && found.size() < Math.min(first.size(), second.size());
        level++) {
      Map<Object, Deque<Op>> waiting = new HashMap<>();
      for (Op op : second) {
        if (!taken.contains(op)) {
          waiting
              .computeIfAbsent(secondKeys.get(level).apply(op), key -> new ArrayDeque<>())
              .add(op);
        }
      }
      for (Op op : first) {
        Deque<Op> alike =
            found.containsKey(op) ? null : waiting.get(firstKeys.get(level).apply(op));
        if (alike != null && !alike.isEmpty()) {
          taken.add(alike.peek());
          found.put(op, alike.remove());
        }
      }
    }
    Map<Op, Op> pairs = new LinkedHashMap<>();
    first.stream().filter(found::containsKey).forEach(op -> pairs.put(op, found.get(op)));
    return new OpPairing(
        pairs,
        first.stream().filter(op -> !found.containsKey(op)).toList(),
        second.stream().filter(op -> !taken.contains(op)).toList());
  }

  /** The fewest ops of the first list that must move to give the order of their partners. */
  Set<Op> moved() {
    // All ops stay that are in a longest increasing subsequence of the partners' ids.
    List<Op> ops = List.copyOf(pairs.keySet());
    int[] partners = pairs.values().stream().mapToInt(Op::id).toArray();
    int[] before = new int[ops.size()];
    // For each length, the subsequence with the lowest last id: from that id to its position.
    TreeMap<Integer, Integer> ends = new TreeMap<>();
    for (int i = 0; i < partners.length; i++) {
      Map.Entry<Integer, Integer> shorter = ends.lowerEntry(partners[i]);
      before[i] = shorter == null ? -1 : shorter.getValue();
      Optional.ofNullable(ends.higherKey(partners[i])).ifPresent(ends::remove);
      ends.put(partners[i], i);
    }
    Set<Op> moved = new LinkedHashSet<>(ops);
    for (int i = ends.isEmpty() ? -1 : ends.lastEntry().getValue(); i >= 0; i = before[i]) {
      moved.remove(ops.get(i));
    }
    return moved;
  }
}

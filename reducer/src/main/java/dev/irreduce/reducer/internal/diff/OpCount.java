package dev.irreduce.reducer.internal.diff;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How many ops of one name each of two programs has. */
public record OpCount(String name, int reference, int generated) {
  /** One count for each name in either table, sorted by name. */
  static List<OpCount> all(Map<String, Integer> old, Map<String, Integer> now) {
    return Stream.concat(old.keySet().stream(), now.keySet().stream())
        .distinct()
        .sorted()
        .map(name -> new OpCount(name, old.getOrDefault(name, 0), now.getOrDefault(name, 0)))
        .toList();
  }

  /** Only the counts that differ. */
  public static List<OpCount> changed(Map<String, Integer> old, Map<String, Integer> now) {
    return all(old, now).stream().filter(count -> count.reference != count.generated).toList();
  }
}

package dev.irreduce.reducer.internal.edit;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/** Matches the ops of a program with those of its text as another tool or a person rewrote it. */
public final class Origins {
  private Origins() {}

  /** Pairs ops by name and order, so that what the search has learned about them carries over. */
  public static Program carriedOver(Program old, String text) {
    String raw = Source.encode(text);
    Map<String, Deque<Op>> byName = new HashMap<>();
    old.ops().forEach(op -> byName.computeIfAbsent(op.name(), name -> new ArrayDeque<>()).add(op));
    IntIntHashMap offsets = new IntIntHashMap();
    Program printed = old.derive(raw, offset -> -1);
    for (Op op : printed.ops()) {
      Op match = byName.getOrDefault(op.name(), new ArrayDeque<>()).poll();
      if (match != null) {
        offsets.put(printed.tokens().start(op.nameToken()), old.tokens().start(match.nameToken()));
      }
    }
    return old.derive(raw, offset -> offsets.getIfAbsent(offset, -1));
  }
}

package dev.irreduce.parser.internal.edit;

import dev.irreduce.parser.internal.model.Program;
import java.util.HashSet;
import java.util.Set;

/** Hands out value names that a program does not use. */
final class FreshNames {
  private final Set<String> taken = new HashSet<>();
  private int next;

  FreshNames(Program program) {
    program.values().forEach(value -> taken.add(value.groupName()));
  }

  String next() {
    String name;
    do {
      name = "%v" + next++;
    } while (taken.contains(name));
    return name;
  }
}

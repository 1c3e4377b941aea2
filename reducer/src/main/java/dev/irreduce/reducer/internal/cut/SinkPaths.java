package dev.irreduce.reducer.internal.cut;

import dev.irreduce.parser.internal.analysis.Flow;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Tagger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * For each value, the first step of its shortest path to a store or return. Most compiler passes
 * erase dead code before they reach a bug, so a kept op needs such a path to be seen at all.
 */
final class SinkPaths {
  private final @Nullable Use[] nextUse;
  private final @Nullable Value[] nextValue;

  SinkPaths(Program program) {
    nextUse = new Use[program.values().size()];
    nextValue = new Value[program.values().size()];
    spread(
        program,
        op ->
            op.seems(Trait.RETURN)
                || (op.results().isEmpty()
                    && op.regions().isEmpty()
                    && !op.seems(Trait.TERMINATOR)
                    && !Tagger.isHarmless(op)));
    spread(program, op -> !Tagger.isHarmless(op) || op.successors().size() > 1);
    spread(program, op -> op.results().isEmpty() && op.successors().isEmpty());
  }

  private void spread(Program program, Predicate<Op> isSink) {
    Flow flow = new Flow();
    Deque<Value> work = new ArrayDeque<>();
    program.ops().stream()
        .filter(isSink)
        .forEach(op -> op.uses().forEach(use -> reach(use, null, work)));
    while (!work.isEmpty()) {
      Value value = work.removeFirst();
      flow.newlyFeeding(value).forEach(use -> reach(use, value, work));
    }
  }

  private void reach(Use use, @Nullable Value onward, Deque<Value> work) {
    int id = use.value().id();
    if (nextUse[id] == null) {
      nextUse[id] = use;
      nextValue[id] = onward;
      work.addLast(use.value());
    }
  }

  /** The use through which a value flows on, or null if it is dead. */
  @Nullable Use nextUse(Value value) {
    return nextUse[value.id()];
  }

  /** The value that it flows into there, or null at the end of the path. */
  @Nullable Value nextValue(Value value) {
    return nextValue[value.id()];
  }
}

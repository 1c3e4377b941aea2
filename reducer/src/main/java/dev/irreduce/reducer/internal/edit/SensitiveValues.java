package dev.irreduce.reducer.internal.edit;

import dev.irreduce.parser.internal.analysis.Carried;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.analysis.Flow;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the values that decide whether a program is defined: addresses, sensitive {@link Operands},
 * the conditions that guard them, and all that those are computed from. That includes what is
 * stored to memory from which one of them is loaded.
 */
final class SensitiveValues {
  private final Operands operands;
  private final Flow exactFlow = new Flow();
  private final Flow rangeFlow = new Flow();
  private final Memory memory;
  private final BitSet found = new BitSet();
  private final Set<Need> seen = new HashSet<>();
  private final Deque<Need> work = new ArrayDeque<>();

  /** For each area of memory, the ops that read a sensitive value from it. */
  private final Map<Object, Set<Op>> readers = new HashMap<>();

  private final Set<Read> reads = new HashSet<>();

  /**
   * The ops whose memory has been followed, by id. Once is enough, however many results they have.
   */
  private final BitSet followedForFloats = new BitSet();

  private final BitSet followedForOthers = new BitSet();

  /**
   * A value that matters.
   *
   * @param exact false if only its range matters. As an index, {@code x & 63} is taken to be in
   *     range for any {@code x}. As a divisor or in a condition, it depends on {@code x}
   */
  private record Need(Value value, boolean exact) {}

  /** An area that is read, and whether the floats that are stored there matter too. */
  private record Read(Object area, boolean floats) {}

  SensitiveValues(Program program, Operands operands, Memory memory) {
    this.operands = operands;
    this.memory = memory;
    program.values().stream().filter(operands::isAddress).forEach(value -> mark(value, false));
    for (Op op : program.ops()) {
      Operands.named(op).forEach(use -> mark(use.value(), true));
      operands.doubtful(op).forEach(use -> mark(use.value(), !operands.isAddress(use.value())));
      if (isGuard(op)) {
        op.uses().stream().limit(1).forEach(use -> mark(use.value(), true));
      }
    }
    while (!work.isEmpty()) {
      follow(work.pop());
    }
  }

  boolean contains(Value value) {
    return found.get(value.id());
  }

  /** Whether a sensitive value is read from this global. */
  boolean isReadFrom(Op global) {
    return readers.containsKey(memory.areaOf(global));
  }

  /** The ops that may read a sensitive value that this op wrote. */
  Stream<Op> readersAfter(Op writer) {
    return memory.areasOf(writer).stream()
        .filter(area -> !storesFloat(writer) || reads.contains(new Read(area, true)))
        .flatMap(area -> readers.getOrDefault(area, Set.of()).stream());
  }

  private boolean isGuard(Op op) {
    return op.successors().size() > 1
        || (op.has(Trait.CONDITIONAL) && !operands.isAlwaysDefined(op));
  }

  private void mark(Value value, boolean exact) {
    found.set(value.id());
    Need need = new Need(value, exact);
    if (seen.add(need)) {
      work.push(need);
    }
  }

  private void follow(Need need) {
    Value value = need.value();
    Op op = value.owner();
    if (op == null) {
      return;
    }
    if (!need.exact() && isBounded(op)) {
      mark(op.uses().get(1).value(), true);
      return;
    }
    Flow flow = need.exact() ? exactFlow : rangeFlow;
    flow.newlyFeeding(value).forEach(use -> mark(use.value(), need.exact()));
    Flow.feedingAcrossCalls(value).forEach(use -> mark(use.value(), need.exact()));
    BitSet followed = operands.isFloat(value) ? followedForFloats : followedForOthers;
    if (!followed.get(op.id())) {
      followed.set(op.id());
      followMemory(op, operands.isFloat(value));
    }
  }

  /** Marks what may have been written to the memory that an op reads. */
  private void followMemory(Op first, boolean floats) {
    Deque<Op> reading = new ArrayDeque<>(List.of(first));
    while (!reading.isEmpty()) {
      Op reader = reading.pop();
      for (Object area : memory.areasOf(reader)) {
        readers.computeIfAbsent(area, key -> new HashSet<>()).add(reader);
        if (!reads.add(new Read(area, floats))) {
          continue;
        }
        for (Op writer : memory.writersOf(area)) {
          if (floats || !storesFloat(writer)) {
            Stream.concat(
                    Stream.of(writer),
                    writer.regions().stream().flatMap(region -> Carried.exits(region).stream()))
                .flatMap(op -> op.uses().stream())
                .forEach(use -> mark(use.value(), !operands.isPointer(use.value())));
            // A writer with several pointers may copy from one to another.
            if (memory.areasOf(writer).size() > 1) {
              reading.push(writer);
            }
          }
        }
      }
    }
  }

  private boolean storesFloat(Op op) {
    int stored = op.facts().position(Setting.STORED);
    return stored >= 0
        && stored < op.uses().size()
        && operands.isFloat(op.uses().get(stored).value());
  }

  private static boolean isBounded(Op op) {
    return op.has(Trait.BOUNDS)
        && op.uses().size() == 2
        && Constants.integer(op.uses().get(1).value()).orElse(-1) >= 0;
  }
}

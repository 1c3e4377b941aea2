package dev.irreduce.reducer.internal.judge;

import dev.irreduce.parser.internal.analysis.Carried;
import dev.irreduce.parser.internal.analysis.Constants;
import dev.irreduce.parser.internal.analysis.Flow;
import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.facts.Setting;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.Tagger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/**
 * Says whether an edit changes the output only in the ways that {@code REDUCE_EXPECT} can describe:
 * stores that have gone, or now write a constant.
 */
public final class StoreEffects {
  private static final int LONGEST_VIEW_CHAIN = 256;

  private final Program program;

  private StoreEffects(Program program) {
    this.program = program;
  }

  public static boolean differOnlyAsExpected(Program before, Program after) {
    StoreEffects old = new StoreEffects(before);
    StoreEffects now = new StoreEffects(after);
    IntObjectHashMap<Op> remaining = new IntObjectHashMap<>();
    after.ops().forEach(op -> remaining.put(op.origin(), op));
    for (Op op : before.ops()) {
      if (!op.has(Trait.RETURN)
          && (Tagger.isHarmless(op) || op.symbol().isPresent() || op.has(Trait.TERMINATOR))) {
        continue;
      }
      Op twin = remaining.get(op.origin());
      int stored = op.facts().position(Setting.STORED);
      boolean constant =
          twin != null
              && stored >= 0
              && stored < twin.uses().size()
              && Optional.ofNullable(twin.uses().get(stored).value().producer())
                  .flatMap(Constants::number)
                  .isPresent();
      boolean same = twin != null && old.slice(op, -1).equals(now.slice(twin, -1));
      boolean told =
          op.has(Trait.STORE)
              && (twin == null
                  || (constant && old.slice(op, stored).equals(now.slice(twin, stored))));
      if (!same && (!told || old.isReadLater(op, remaining))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Describes all that decides whether an op runs and what its operands are, but for one operand.
   */
  private Set<String> slice(Op root, int ignored) {
    Set<String> slice = new HashSet<>();
    Flow flow = new Flow();
    Set<Use> seen = new HashSet<>();
    Deque<Use> work = new ArrayDeque<>();
    for (Op op = root; op != null; op = op.parent()) {
      slice.add(op.symbol().isPresent() ? "" : op.origin() + op.name());
      Set<Use> initial = Carried.of(op).stream().map(Carried::initial).collect(Collectors.toSet());
      for (Use use : op.uses()) {
        if (op.equals(root) ? use.index() != ignored : !initial.contains(use)) {
          work.add(use);
        }
      }
    }
    while (!work.isEmpty()) {
      Use use = work.pop();
      if (seen.add(use)) {
        Op owner = use.value().owner();
        Op producer = use.value().producer();
        slice.add(
            use.op().origin()
                + "/"
                + use.index()
                + "<"
                + (owner == null ? -1 : owner.origin())
                + "/"
                + use.value().index()
                + (producer == null ? "" : Types.spelling(producer)));
        work.addAll(flow.newlyFeeding(use.value()));
        work.addAll(Flow.feedingAcrossCalls(use.value()));
      }
    }
    return slice;
  }

  /** Whether a remaining op may read what this store wrote. */
  private boolean isReadLater(Op store, IntObjectHashMap<Op> remaining) {
    int stored = store.facts().position(Setting.STORED);
    Set<Value> bases =
        store.uses().stream()
            .filter(use -> use.index() != stored)
            .limit(1)
            .map(use -> baseOf(use.value()))
            .collect(Collectors.toSet());
    Op loop = store;
    for (Op outer = store.parent();
        outer != null && outer.symbol().isEmpty();
        outer = outer.parent()) {
      loop = outer;
    }
    return program.ops().subList(loop.id(), program.ops().size()).stream()
        .filter(op -> op.has(Trait.READS) && remaining.containsKey(op.origin()))
        .anyMatch(
            load ->
                load.uses().stream().limit(1).anyMatch(use -> bases.contains(baseOf(use.value()))));
  }

  /** Follows views and offsets back to an argument or an allocation. */
  private static Value baseOf(Value address) {
    Value value = address;
    for (int hops = 0; hops < LONGEST_VIEW_CHAIN; hops++) {
      Op producer = value.producer();
      Use from =
          producer == null
              ? Carried.initialOf(value)
              : producer.has(Trait.PURE) ? producer.uses().stream().findFirst().orElse(null) : null;
      if (from == null) {
        break;
      }
      value = from.value();
    }
    return value;
  }
}

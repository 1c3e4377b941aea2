package dev.irreduce.reducer.internal.cut;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The ops that carry the results of a closure's seeds to a <em>sink</em>: a store or a return. A
 * value can skip ahead to a later one of its type. So if a seed's {@code f32} passes through twenty
 * additions to a store, the store reads it directly.
 */
final class SinkChains {
  /** The uses on the paths, with the value that each now reads. */
  final Map<Use, Value> reads = new LinkedHashMap<>();

  private final EditContext context;
  private final SinkPaths sinks;
  private final boolean trustsGuesses;
  private final BitSet flowing = new BitSet();

  /** Values that a shortcut must not skip: where a path starts, or two of them meet. */
  private final Set<Value> junctions = new LinkedHashSet<>();

  private final BitSet seeds = new BitSet();

  SinkChains(Closure.Base base, List<Op> seedOps, boolean shortcuts) {
    context = base.context;
    sinks = base.sinks;
    trustsGuesses = base.trustsGuesses;
    seedOps.forEach(seed -> seeds.set(seed.id()));
    for (Op seed : seedOps) {
      // A terminator lives only as long as its parent's results do.
      Op parent = seed.parent();
      (seed.seems(Trait.TERMINATOR) && parent != null ? parent : seed)
          .results()
          .forEach(this::trace);
    }
    junctions.forEach(start -> follow(segmentFrom(start), shortcuts));
  }

  private void trace(Value result) {
    if (sinks.nextUse(result) == null
        || result.uses().stream().anyMatch(use -> seeds.get(use.op().id()))) {
      return;
    }
    Value value = result;
    for (boolean first = true; value != null; first = false) {
      boolean seen = flowing.get(value.id());
      Op producer = value.producer();
      if (first || seen || (producer != null && seeds.get(producer.id()))) {
        junctions.add(value);
      }
      flowing.set(value.id());
      value = seen ? null : sinks.nextValue(value);
    }
  }

  private List<Value> segmentFrom(Value start) {
    List<Value> segment = new ArrayList<>(List.of(start));
    for (Value next = sinks.nextValue(start);
        next != null && !junctions.contains(next);
        next = sinks.nextValue(next)) {
      segment.add(next);
    }
    return segment;
  }

  private void follow(List<Value> segment, boolean shortcuts) {
    record Place(String type, @Nullable Block block) {}
    Map<Place, Integer> last = new HashMap<>();
    for (int i = 0; shortcuts && i < segment.size(); i++) {
      String type = typeOf(segment.get(i));
      if (type != null && mayChange(segment.get(i))) {
        last.put(new Place(type, null), i);
        last.put(new Place(type, useOf(segment.get(i)).op().block()), i);
      }
    }
    for (int i = 0; i < segment.size(); i++) {
      Value value = segment.get(i);
      String type = requireNonNullElse(typeOf(value), "");
      for (Place place : List.of(new Place(type, null), new Place(type, value.block()))) {
        int far = last.getOrDefault(place, -1);
        if (far > i && context.scopes().isVisible(value, useOf(segment.get(far)).op())) {
          i = far;
        }
      }
      reads.put(useOf(segment.get(i)), value);
    }
  }

  private boolean mayChange(Value value) {
    return context.knowledge().allows(Tag.RELAX)
        || context.knowledge().allows(context.tagger().changing(value));
  }

  private @Nullable String typeOf(Value value) {
    ValueType type = trustsGuesses ? context.types().of(value) : context.types().certain(value);
    return type == null ? null : type.key();
  }

  private Use useOf(Value value) {
    return requireNonNull(sinks.nextUse(value));
  }
}

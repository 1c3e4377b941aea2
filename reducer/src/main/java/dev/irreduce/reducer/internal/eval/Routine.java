package dev.irreduce.reducer.internal.eval;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A function of the program. It gives each of its values a slot in a {@link CallFrame}. */
final class Routine {
  final Machine machine;
  private final Map<Value, Integer> slots = new HashMap<>();
  private final Body body;

  Routine(Machine machine, Op function) {
    this.machine = machine;
    for (Op op : machine.program().ops().subList(function.id(), function.lastNestedId() + 1)) {
      Stream.concat(op.results().stream(), op.blocks().flatMap(block -> block.arguments().stream()))
          .forEach(value -> slots.put(value, slots.size()));
    }
    body = new Body(this, function.regions().get(0));
  }

  int slot(Value value) {
    Integer slot = slots.get(value);
    if (slot == null) {
      throw Halt.unsupported(value.name() + " is defined outside the function");
    }
    return slot;
  }

  int[] slots(List<Value> values) {
    return values.stream().mapToInt(this::slot).toArray();
  }

  Datum[] call(Datum[] arguments) {
    CallFrame frame = new CallFrame(machine, slots.size());
    Datum[] results = frame.scoped(body, arguments);
    frame.close();
    return results;
  }
}

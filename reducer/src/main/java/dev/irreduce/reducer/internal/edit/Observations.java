package dev.irreduce.reducer.internal.edit;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.Numbers;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * What one evaluation of a program showed. Edits take it as a hint; the oracle still judges them.
 *
 * @param samples for each result that held numbers, one of them
 * @param ran the ops that ran to their end, without the terminators
 * @param wrongOutputs the stores or prints whose output the test got wrong, as far as is known
 */
public record Observations(Map<Value, Sample> samples, Set<Op> ran, Set<Op> wrongOutputs) {
  public static final Observations NONE = new Observations(Map.of(), Set.of(), Set.of());

  /**
   * The first number that a result held.
   *
   * @param steady whether all its elements were that number, each time that the op ran
   */
  public record Sample(Numbers number, boolean steady) {}

  public boolean isEmpty() {
    return ran.isEmpty();
  }

  /** Collects observations as the interpreter's observer. */
  public static final class Recorder implements BiConsumer<Op, List<Datum>> {
    private final Map<Value, Sample> samples = new HashMap<>();
    private final Set<Op> ran = new HashSet<>();

    @Override
    public void accept(Op op, List<Datum> results) {
      ran.add(op);
      for (int i = 0; i < op.results().size(); i++) {
        if (results.get(i) instanceof Numbers numbers && numbers.size() > 0) {
          Value value = op.results().get(i);
          Sample seen = samples.computeIfAbsent(value, key -> new Sample(numbers.at(0), true));
          if (seen.steady() && !isAll(numbers, seen.number())) {
            samples.put(value, new Sample(seen.number(), false));
          }
        }
      }
    }

    /** Floats are compared by their bits. */
    private static boolean isAll(Numbers numbers, Numbers scalar) {
      for (int at = 0; at < numbers.size(); at++) {
        if (numbers.integer(at) != scalar.integer(0)) {
          return false;
        }
      }
      return true;
    }

    public Observations finish(Set<Op> wrongOutputs) {
      return new Observations(samples, ran, wrongOutputs);
    }
  }
}

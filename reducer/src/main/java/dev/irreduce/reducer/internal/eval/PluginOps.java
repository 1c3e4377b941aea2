package dev.irreduce.reducer.internal.eval;

import dev.irreduce.parser.internal.facts.Trait;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.view.Views;
import dev.irreduce.reducer.Data;
import dev.irreduce.reducer.OpMeaning;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs the ops that the public API defines, and converts values to and from that API. */
public final class PluginOps {
  /** A value of a plugin's own kind. */
  private record Foreign(Object value) implements Datum {}

  private PluginOps() {}

  /** Adds an op to a table. */
  public static void define(OpTable table, String name, OpMeaning meaning) {
    table.define(name, op -> decode(op, meaning));
  }

  private static Action decode(OpReader op, OpMeaning meaning) {
    dev.irreduce.parser.Op shown = shown(op.machine(), op.model());
    List<Operand> operands = op.rest();
    List<Body> bodies = IntStream.range(0, op.model().regions().size()).mapToObj(op::body).toList();
    Action action = frame -> imported(meaning.run(new PluginCall(shown, frame, operands, bodies)));
    return op.model().has(Trait.TERMINATOR) ? (Action.Terminator) action::run : action;
  }

  /** An op as the public API shows it. */
  private static dev.irreduce.parser.Op shown(Machine machine, Op op) {
    Class<dev.irreduce.parser.Program> kind = dev.irreduce.parser.Program.class;
    return machine.state(kind, kind, () -> Views.of(machine.program())).ops().get(op.id());
  }

  private record PluginCall(
      dev.irreduce.parser.Op op, CallFrame frame, List<Operand> inputs, List<Body> bodies)
      implements OpMeaning.Invocation {
    @Override
    public List<Object> operands() {
      return used(frame.all(inputs));
    }

    @Override
    public List<Object> runRegion(int index, List<?> arguments) {
      return used(bodies.get(index).run(frame, imported(arguments)));
    }

    @Override
    public RuntimeException undefined(String what) {
      return Halt.undefined(what);
    }

    private List<Object> used(Datum[] values) {
      for (Datum value : values) {
        if (value instanceof Numbers numbers) {
          IntStream.range(0, numbers.size()).forEach(at -> frame.machine().use(numbers, at));
        }
      }
      return Arrays.stream(values).map(PluginOps::exported).toList();
    }
  }

  /** Numbers as {@link Data}, a plugin's value as it gave it, and anything else as it is. */
  public static Object exported(Datum value) {
    if (value instanceof Numbers numbers) {
      return export(numbers);
    }
    return value instanceof Foreign foreign ? foreign.value() : value;
  }

  static Data export(Numbers numbers) {
    ElementType type = numbers.type();
    IntFunction<Number> element =
        at -> type.isFloat() ? (Number) numbers.real(at) : numbers.big(at, type.isUnsigned());
    return new Data(
        type.type(),
        Arrays.stream(numbers.shape()).boxed().toList(),
        IntStream.range(0, numbers.size()).mapToObj(element).toList(),
        IntStream.range(0, numbers.size())
            .mapToObj(at -> numbers.bound(at) < 0 ? Double.NaN : numbers.bound(at))
            .toList());
  }

  /** The opposite of {@link #exported}. */
  public static Datum[] imported(List<?> values) {
    return values.stream()
        .map(
            value ->
                value instanceof Data data
                    ? numbers(data)
                    : value instanceof Datum own ? own : new Foreign(value))
        .toArray(Datum[]::new);
  }

  private static Numbers numbers(Data data) {
    Numbers numbers =
        new Numbers(
            ElementType.of(data.element()), data.shape().stream().mapToInt(size -> size).toArray());
    for (int at = 0; at < numbers.size(); at++) {
      Number value = data.values().get(at);
      double bound = data.bounds().get(at);
      if (numbers.type().isFloat()) {
        numbers.setReal(at, value.doubleValue(), bound);
      } else {
        numbers.setBig(
            at, value instanceof BigInteger big ? big : BigInteger.valueOf(value.longValue()));
        numbers.setBound(at, bound == 0 ? 0 : Bounds.OPEN);
      }
    }
    return numbers;
  }
}

package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Literal;
import dev.irreduce.parser.Type;
import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.Bounds;
import dev.irreduce.reducer.internal.eval.ConstantData;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import dev.irreduce.reducer.internal.eval.Shapes;
import java.util.List;

/** Constants, poison and {@code arith.select}. */
final class ValueOps {
  private ValueOps() {}

  static void addTo(OpTable table) {
    table.define(
        "arith.constant",
        op -> {
          Attribute value = op.attribute("value", Attribute.class);
          Type type = value instanceof Literal.Bool ? ElementType.BOOL.type() : op.resultType();
          return Action.constant(ConstantData.of(value, type, op.machine().program()));
        });
    table.define("index.constant", op -> Action.constant(Numbers.index(op.integer("value"))));
    table.define(
        "index.bool.constant",
        op -> Action.constant(Numbers.of(ElementType.BOOL, op.integer("value"))));
    table.define("index.sizeof", op -> Action.constant(Numbers.index(Long.SIZE)));
    table.define(
        "ub.poison",
        op ->
            Action.constant(
                Numbers.poison(
                    op.resultElement(), Shapes.of(op.resultType()), op.poison("gives poison"))));
    table.define("ub.unreachable", op -> Action.effect(frame -> Halt.defined(false, "is reached")));
    table.elementwise("arith.select", op -> ValueOps::select);
    table.define(
        "arith.select",
        op -> {
          List<Operand> in = op.next(3);
          return Action.value(
              frame ->
                  frame.get(in.get(1)) instanceof Numbers
                      ? select(frame.numbers(in))
                      : frame.get(in.get(frame.index(in.get(0)) != 0 ? 1 : 2)));
        });
  }

  /** Poison in the element that is not chosen does no harm. */
  private static Numbers select(Numbers... in) {
    Numbers result = new Numbers(in[1].type(), in[1].shape());
    for (int at = 0; at < result.size(); at++) {
      int lane = in[0].shape().length == 0 ? 0 : at;
      result.set(at, in[in[0].isTrue(lane) ? 1 : 2], at);
      if (in[0].bound(lane) < 0) {
        result.setBound(at, in[0].bound(lane));
      } else if (in[0].bound(lane) > 0 && result.bound(at) >= 0) {
        result.setBound(at, either(in[1], in[2], at));
      }
    }
    return result;
  }

  /** The bound of a value that may be either of two. */
  private static double either(Numbers first, Numbers second, int at) {
    if (first.bound(at) < 0 || second.bound(at) < 0) {
      return Bounds.OPEN;
    }
    double bound = Math.max(first.bound(at), second.bound(at));
    if (first.type().isFloat()) {
      return bound + Bounds.distance(first.real(at), second.real(at));
    }
    return first.big(at, false).equals(second.big(at, false)) ? bound : Bounds.OPEN;
  }
}

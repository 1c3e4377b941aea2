package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.parser.Type;
import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.Body;
import dev.irreduce.reducer.internal.eval.CallFrame;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import dev.irreduce.reducer.internal.eval.Shapes;
import dev.irreduce.reducer.internal.eval.View;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ops of {@code tensor} that build tensors. The others are in {@link MemRefOps}. */
final class TensorOps {
  private TensorOps() {}

  static void addTo(OpTable table) {
    table.define("tensor.yield", Action::yielding);
    table.define("tensor.empty", op -> Action.value(MemRefOps.uninitialised(op)::apply));
    table.define("tensor.from_elements vector.from_elements", TensorOps::fromElements);
    table.define("tensor.splat vector.splat vector.broadcast", TensorOps::broadcast);
    table.define("tensor.generate", TensorOps::generate);
    table.define("tensor.pad", TensorOps::pad);
    table.define("tensor.concat", TensorOps::concat);
    table.define("tensor.insert_slice", op -> insert(op.next(), op.next(), MemRefOps.slice(op)));
    table.define(
        "tensor.parallel_insert_slice",
        op -> {
          Operand source = op.next();
          Operand shared = op.next();
          MemRefOps.Window slice = MemRefOps.slice(op);
          return Action.effect(
              frame -> slice.of(frame, frame.view(shared)).write(frame.numbers(source)));
        });
  }

  /** An op that overwrites a part of its destination. */
  static Action insert(Operand source, Operand destination, MemRefOps.Window part) {
    return frame ->
        frame.update(destination, view -> part.of(frame, view).write(frame.numbers(source)));
  }

  private static Action fromElements(OpReader op) {
    ElementType type = op.resultElement();
    int[] shape = Shapes.of(op.resultType());
    List<Operand> elements = op.rest();
    return Action.value(
        frame -> {
          Numbers result = new Numbers(type, shape);
          IntStream.range(0, result.size())
              .forEach(at -> result.set(at, frame.numbers(elements.get(at)), 0));
          return result;
        });
  }

  private static Action broadcast(OpReader op) {
    Type type = op.resultType();
    Operand source = op.next();
    List<Operand> sizes = op.rest();
    return Action.value(
        frame -> frame.numbers(source).broadcast(Shapes.of(type, frame.indices(sizes))));
  }

  /** The scalar that a region yields for an index. */
  private static Numbers element(CallFrame frame, Body body, long[] index) {
    return (Numbers)
        body.run(frame, Arrays.stream(index).mapToObj(Numbers::index).toArray(Datum[]::new))[0];
  }

  private static Action generate(OpReader op) {
    Function<CallFrame, Numbers> empty = MemRefOps.uninitialised(op);
    Body body = op.body(0);
    return Action.value(
        frame -> {
          Numbers result = empty.apply(frame);
          View view = View.of(result);
          Shapes.forEach(result.shape(), index -> view.set(index, element(frame, body, index), 0));
          return result;
        });
  }

  private static Action pad(OpReader op) {
    Operand operand = op.next();
    List<Operand> lows = op.mixed("static_low");
    List<Operand> highs = op.mixed("static_high");
    Body body = op.body(0);
    return Action.value(
        frame -> {
          View source = frame.view(operand);
          long[] low = frame.indices(lows);
          long[] sizes = frame.indices(highs);
          Arrays.setAll(sizes, d -> low[d] + source.shape()[d] + sizes[d]);
          Numbers result = new Numbers(source.type(), Shapes.of(sizes));
          View view = View.of(result);
          long[] inner = new long[low.length];
          Shapes.forEach(
              result.shape(),
              index -> {
                Arrays.setAll(inner, d -> index[d] - low[d]);
                view.set(
                    index,
                    source.contains(inner) ? source.get(inner) : element(frame, body, index),
                    0);
              });
          return result;
        });
  }

  private static Action concat(OpReader op) {
    int dimension = (int) op.integer("dim");
    List<Operand> operands = op.rest();
    return Action.value(frame -> concat(dimension, frame.numbers(operands)));
  }

  static Numbers concat(int dimension, Numbers... parts) {
    long[] sizes = Arrays.stream(parts[0].shape()).asLongStream().toArray();
    sizes[dimension] = Stream.of(parts).mapToLong(part -> part.shape()[dimension]).sum();
    Numbers result = new Numbers(parts[0].type(), Shapes.of(sizes));
    long[] offsets = new long[sizes.length];
    for (Numbers part : parts) {
      int[] shape = result.shape().clone();
      shape[dimension] = part.shape()[dimension];
      View.of(result).slice(offsets, shape).write(part);
      offsets[dimension] += shape[dimension];
    }
    return result;
  }
}

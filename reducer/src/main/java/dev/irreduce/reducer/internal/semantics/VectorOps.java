package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.CallFrame;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Kernel;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import dev.irreduce.reducer.internal.eval.Shapes;
import dev.irreduce.reducer.internal.eval.View;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The ops of {@code vector} that do not touch memory. */
final class VectorOps {
  /** The meaning of an op that {@code vector.mask} can wrap. The list has the mask, if any. */
  private interface Maskable extends BiFunction<OpReader, List<Operand>, Action> {}

  private static final Map<String, Maskable> MASKABLE =
      Map.of(
          "vector.reduction", VectorOps::reduce,
          "vector.multi_reduction", VectorOps::reduce,
          "vector.contract", VectorOps::contract,
          "vector.transfer_read", VectorMemoryOps::transferRead,
          "vector.transfer_write", VectorMemoryOps::transferWrite);

  private VectorOps() {}

  static void addTo(OpTable table) {
    MASKABLE.forEach((name, meaning) -> table.define(name, op -> meaning.apply(op, List.of())));
    table.define("vector.mask", VectorOps::mask);
    table.elementwise("vector.fma", MathOps::fused);
    table.define("vector.extract", op -> extract(op, op.next(), op.mixed("static_position")));
    table.define("vector.extractelement", op -> extract(op, op.next(), op.rest()));
    table.define(
        "vector.insert", op -> insert(op, op.next(), op.next(), op.mixed("static_position")));
    table.define("vector.insertelement", op -> insert(op, op.next(), op.next(), op.rest()));
    table.define("vector.extract_strided_slice", VectorOps::extractSlice);
    table.define("vector.insert_strided_slice", VectorOps::insertSlice);
    table.define(
        "vector.transpose",
        op -> {
          int[] order = Shapes.of(op.integers("permutation"));
          return MemRefOps.derive(op.next(), (frame, source) -> source.dimensions(order));
        });
    table.elementwise(
        "vector.shape_cast",
        op -> {
          int[] shape = Shapes.of(op.resultType());
          return in -> in[0].reshaped(shape);
        });
    table.elementwise("vector.shuffle", VectorOps::shuffle);
    table.elementwise(
        "vector.interleave",
        op -> {
          int[] shape = Shapes.of(op.resultType());
          return in ->
              TensorOps.concat(1, in[0].reshaped(in[0].size(), 1), in[1].reshaped(in[1].size(), 1))
                  .reshaped(shape);
        });
    table.define(
        "vector.deinterleave",
        op -> {
          int[] shape = Shapes.of(op.resultType());
          Operand source = op.next();
          return frame ->
              IntStream.range(0, 2)
                  .mapToObj(odd -> frame.numbers(source).gather(shape, at -> 2 * at + odd))
                  .toArray(Datum[]::new);
        });
    table.define(
        "vector.to_elements",
        op -> {
          Operand source = op.next();
          return frame ->
              IntStream.range(0, frame.numbers(source).size())
                  .mapToObj(frame.numbers(source)::at)
                  .toArray(Datum[]::new);
        });
    table.define(
        "vector.step",
        op -> {
          Numbers steps = new Numbers(ElementType.INDEX, Shapes.of(op.resultType()));
          IntStream.range(0, steps.size()).forEach(at -> steps.setInteger(at, at));
          return Action.constant(steps);
        });
    table.define("vector.create_mask", op -> createMask(op, op.rest()));
    table.define("vector.constant_mask", op -> createMask(op, op.mixed("mask_dim_sizes")));
    table.elementwise("vector.outerproduct", VectorOps::outerProduct);
  }

  private static Action mask(OpReader op) {
    Op inner = op.model().regions().get(0).entry().ops().get(0);
    Maskable meaning = MASKABLE.get(inner.name());
    if (meaning == null || op.remaining() != 1) {
      throw Halt.unsupported("it cannot mask " + inner.name());
    }
    return meaning.apply(op.reader(inner), op.rest());
  }

  /** Whether a lane is on. With no mask, every lane is. */
  static Predicate<long[]> lanes(CallFrame frame, List<Operand> mask) {
    if (mask.isEmpty()) {
      return index -> true;
    }
    View view = frame.view(mask.get(0));
    return index -> frame.machine().decide(view.get(index), 0) != 0;
  }

  /** The part of a vector at some leading indices, or null if they are out of bounds. */
  private static @Nullable View row(View vector, long[] position) {
    long[] start = Arrays.copyOf(position, vector.shape().length);
    if (!vector.contains(start)) {
      return null;
    }
    View moved =
        new View(vector.buffer(), vector.position(start), vector.shape(), vector.strides());
    return moved.dimensions(IntStream.range(position.length, start.length).toArray());
  }

  private static Action extract(OpReader op, Operand source, List<Operand> position) {
    double outside = op.poison("has a position that is out of bounds");
    return Action.value(
        frame -> {
          View vector = frame.view(source);
          View row = row(vector, frame.indices(position));
          int[] shape = Arrays.copyOfRange(vector.shape(), position.size(), vector.shape().length);
          return row == null ? Numbers.poison(vector.type(), shape, outside) : row.read();
        });
  }

  private static Action insert(
      OpReader op, Operand source, Operand destination, List<Operand> position) {
    double outside = op.poison("has a position that is out of bounds");
    return Action.value(
        frame -> {
          Numbers result = frame.numbers(destination).copy();
          View row = row(View.of(result), frame.indices(position));
          if (row == null) {
            return Numbers.poison(result.type(), result.shape(), outside);
          }
          row.write(frame.numbers(source));
          return result;
        });
  }

  private static Action extractSlice(OpReader op) {
    int[] shape = Shapes.of(op.resultType());
    long[] offsets = Arrays.copyOf(op.integers("offsets"), shape.length);
    return MemRefOps.derive(op.next(), (frame, source) -> source.slice(offsets, shape));
  }

  private static Action insertSlice(OpReader op) {
    long[] offsets = op.integers("offsets");
    Operand source = op.next();
    return TensorOps.insert(
        source,
        op.next(),
        (frame, whole) ->
            whole.slice(offsets, padded(frame.numbers(source).shape(), offsets.length)));
  }

  /** The shape with leading dimensions of size 1, up to a rank. */
  static int[] padded(int[] shape, int rank) {
    return IntStream.range(shape.length - rank, shape.length)
        .map(d -> d < 0 ? 1 : shape[d])
        .toArray();
  }

  private static Kernel shuffle(OpReader op) {
    long[] picks = op.integers("mask");
    double unset = op.poison("has -1 in its mask");
    return in -> {
      int[] shape = padded(in[0].shape(), Math.max(in[0].shape().length, 1));
      shape[0] = 1;
      Numbers filler = Numbers.poison(in[0].type(), shape, unset);
      Numbers rows =
          TensorOps.concat(
              0,
              filler,
              in[0].reshaped(padded(in[0].shape(), shape.length)),
              in[1].reshaped(padded(in[1].shape(), shape.length)));
      int[] picked = shape.clone();
      picked[0] = picks.length;
      int width = filler.size();
      return rows.gather(picked, at -> (int) (picks[at / width] + 1) * width + at % width);
    };
  }

  private static Action createMask(OpReader op, List<Operand> operands) {
    int[] shape = Shapes.of(op.resultType());
    return Action.value(
        frame -> {
          long[] sizes = frame.indices(operands);
          int[] full = padded(shape, sizes.length);
          int[] on = new int[sizes.length];
          Arrays.setAll(on, d -> (int) Math.max(0, Math.min(sizes[d], full[d])));
          Numbers mask = new Numbers(ElementType.BOOL, full);
          View.of(mask)
              .slice(new long[on.length], on)
              .write(Numbers.of(ElementType.BOOL, 1).broadcast(on));
          return mask.reshaped(shape);
        });
  }

  private static Kernel combiner(OpReader op) {
    return Combiners.of(op, op.attribute("kind").map(OpReader::word).orElse("add"));
  }

  /** A sum of floats is a fused multiply-add. */
  private static Kernel outerProduct(OpReader op) {
    Kernel multiply = Combiners.of(op, "mul");
    Kernel combine = combiner(op);
    Kernel plain =
        in ->
            in.length == 2
                ? multiply.apply(in)
                : combine.apply(multiply.apply(in[0], in[1]), in[2]);
    boolean sums =
        op.remaining() == 3 && op.attribute("kind").map(OpReader::word).orElse("add").equals("add");
    Kernel kernel = sums ? Combiners.byType(MathOps.fused(op), plain) : plain;
    return in -> {
      int[] shape =
          IntStream.concat(IntStream.of(in[0].shape()), IntStream.of(in[1].shape())).toArray();
      Numbers[] spread = in.clone();
      spread[0] = in[0].gather(shape, at -> at / in[1].size());
      spread[1] = in[1].broadcast(shape);
      return kernel.apply(spread);
    };
  }

  private static Action reduce(OpReader op, List<Operand> mask) {
    String kind = op.choice("kind", Combiners.VECTOR_KINDS);
    Kernel combine = Combiners.of(op, kind);
    long[] reduced =
        op.model().name().equals("vector.reduction")
            ? new long[] {0}
            : op.integers("reduction_dims");
    Operand operand = op.next();
    List<Operand> initial = op.rest();
    return Action.value(
        frame -> {
          View source = frame.view(operand);
          int rank = source.shape().length;
          IndexMap kept =
              IndexMap.picking(
                  rank,
                  IntStream.range(0, rank)
                      .filter(d -> LongStream.of(reduced).noneMatch(r -> r == d)));
          Numbers start =
              initial.isEmpty()
                  ? Combiners.identity(kind, source.type())
                  : frame.numbers(initial.get(0));
          return fold(frame, source.shape(), lanes(frame, mask), source::get, combine, start, kept);
        });
  }

  private static Action contract(OpReader op, List<Operand> mask) {
    List<IndexMap> maps = IndexMap.indexingMaps(op).orElseThrow();
    List<Operand> operands = op.next(3);
    Kernel widen = CastOps.convert(op, op.resultElement(), false);
    Kernel multiply = Combiners.of(op, "mul");
    Kernel combine = combiner(op);
    return Action.value(
        frame -> {
          List<View> views = operands.stream().map(frame::view).toList();
          Function<long[], Numbers> product =
              index ->
                  multiply.apply(
                      widen.apply(views.get(0).get(maps.get(0).apply(index))),
                      widen.apply(views.get(1).get(maps.get(1).apply(index))));
          return fold(
              frame,
              IndexMap.loops(maps, views),
              lanes(frame, mask),
              product,
              combine,
              frame.numbers(operands.get(2)),
              maps.get(2));
        });
  }

  /** Combines the term at each point of some loops into the element that a map gives for it. */
  private static Numbers fold(
      CallFrame frame,
      int[] loops,
      Predicate<long[]> on,
      Function<long[], Numbers> term,
      Kernel combine,
      Numbers start,
      IndexMap target) {
    Numbers result = start.copy();
    View totals = View.of(result);
    Shapes.forEach(
        loops,
        index -> {
          frame.machine().charge(2);
          if (on.test(index)) {
            long[] at = target.apply(index);
            totals.set(at, combine.apply(totals.get(at), term.apply(index)), 0);
          }
        });
    return result;
  }
}

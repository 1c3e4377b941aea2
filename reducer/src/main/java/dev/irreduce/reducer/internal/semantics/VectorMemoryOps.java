package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.parser.Type;
import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.CallFrame;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import dev.irreduce.reducer.internal.eval.Shapes;
import dev.irreduce.reducer.internal.eval.View;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The ops of {@code vector} that read or write a memref or a tensor. They differ only in which
 * element each lane touches.
 */
final class VectorMemoryOps {
  /** Gives the index in memory of a lane, or null if the lane is off. Lanes come in order. */
  private interface Addresses {
    long @Nullable [] of(long[] lane);
  }

  /** Makes the addresses for one run of an op. */
  private interface Access {
    Addresses in(CallFrame frame, View memory);
  }

  private VectorMemoryOps() {}

  static void addTo(OpTable table) {
    table.define("vector.load", op -> load(op, op.next(), MemRefOps.indices(op)));
    table.define("vector.store", op -> store(op.next(), op.next(), MemRefOps.indices(op)));
    table.define("vector.maskedload", op -> read(op, op.next(), masked(op, false), op.next()));
    table.define("vector.expandload", op -> read(op, op.next(), masked(op, true), op.next()));
    table.define("vector.gather", op -> read(op, op.next(), indexed(op), op.next()));
    table.define("vector.maskedstore", op -> write(op.next(), masked(op, false), op.next()));
    table.define("vector.compressstore", op -> write(op.next(), masked(op, true), op.next()));
    table.define("vector.scatter", op -> write(op.next(), indexed(op), op.next()));
  }

  /** Reads a vector. Lanes that are off come from {@code other}, a scalar or a vector. */
  private static Action read(OpReader op, Operand source, Access access, Operand other) {
    int[] shape = Shapes.of(op.resultType());
    return Action.value(
        frame -> {
          View memory = frame.view(source);
          Addresses addresses = access.in(frame, memory);
          Numbers result = frame.numbers(other).broadcast(shape);
          View lanes = View.of(result);
          Shapes.forEach(
              shape,
              lane -> {
                long[] index = addresses.of(lane);
                if (index != null) {
                  lanes.set(lane, memory.get(index), 0);
                }
              });
          return result;
        });
  }

  private static Action write(Operand destination, Access access, Operand vector) {
    return frame ->
        frame.update(
            destination,
            memory -> {
              Addresses addresses = access.in(frame, memory);
              View lanes = frame.view(vector);
              Shapes.forEach(
                  lanes.shape(),
                  lane -> {
                    frame.machine().charge(1);
                    long[] index = addresses.of(lane);
                    if (index != null) {
                      memory.set(index, lanes.get(lane), 0);
                    }
                  });
            });
  }

  static Action load(OpReader op, Operand source, Function<CallFrame, long[]> start) {
    return read(op, source, contiguous(start), new Operand(-1, Numbers.of(op.resultElement(), 0)));
  }

  static Action store(Operand vector, Operand destination, Function<CallFrame, long[]> start) {
    return write(destination, contiguous(start), vector);
  }

  private static Access contiguous(Function<CallFrame, long[]> start) {
    return (frame, memory) -> {
      long[] first = start.apply(frame);
      return lane -> moved(first, lane);
    };
  }

  /** Adds offsets to the last dimensions of an index. */
  private static long[] moved(long[] start, long... offsets) {
    long[] index = start.clone();
    for (int k = 1; k <= Math.min(offsets.length, index.length); k++) {
      index[index.length - k] += offsets[offsets.length - k];
    }
    return index;
  }

  /**
   * Reads {@code [indices], %mask}.
   *
   * @param packed whether the lanes that are on lie side by side in memory
   */
  private static Access masked(OpReader op, boolean packed) {
    List<Operand> start = op.next(op.remaining() - 2);
    List<Operand> mask = op.next(1);
    return (frame, memory) -> {
      long[] first = frame.indices(start);
      Predicate<long[]> on = VectorOps.lanes(frame, mask);
      long[] taken = {0};
      return lane -> !on.test(lane) ? null : packed ? moved(first, taken[0]++) : moved(first, lane);
    };
  }

  /** Reads {@code [indices] [%offsets], %mask}. An offset may run on into the next rows. */
  private static Access indexed(OpReader op) {
    List<Operand> start = op.next(op.remaining() - 3);
    Operand offsets = op.next();
    List<Operand> mask = op.next(1);
    return (frame, memory) -> {
      long[] first = frame.indices(start);
      Predicate<long[]> on = VectorOps.lanes(frame, mask);
      return lane -> {
        if (!on.test(lane)) {
          return null;
        }
        long[] index = moved(first, frame.machine().decide(frame.view(offsets).get(lane), 0));
        for (int d = index.length - 1; d > 0 && memory.shape()[d] > 0; d--) {
          index[d - 1] += Math.floorDiv(index[d], memory.shape()[d]);
          index[d] = Math.floorMod(index[d], memory.shape()[d]);
        }
        return index;
      };
    };
  }

  static Action transferRead(OpReader op, List<Operand> outerMask) {
    Operand source = op.next();
    List<Operand> start = op.next(rank(op, false));
    Operand padding = op.next();
    return read(op, source, transfer(op, start, outerMask), padding);
  }

  static Action transferWrite(OpReader op, List<Operand> outerMask) {
    Operand vector = op.next();
    return write(op.next(), transfer(op, op.next(rank(op, false)), outerMask), vector);
  }

  /** The rank of a transfer's vector, or of its memref or tensor. */
  private static int rank(OpReader op, boolean ofVector) {
    return op.syntax().types().stream()
        .filter(
            type ->
                type instanceof Type.Shaped shaped
                    && (shaped.container() == Type.Container.VECTOR) == ofVector)
        .mapToInt(type -> Shapes.stated(type).length)
        .findFirst()
        .orElseThrow();
  }

  /**
   * A transfer's map says which dimension of memory each dimension of the vector runs along; one
   * that runs along none is a broadcast. The mask has the others, in the order of memory.
   */
  private static Access transfer(OpReader op, List<Operand> start, List<Operand> outerMask) {
    int rank = start.size();
    IndexMap map =
        op.attribute("permutation_map")
            .map(IndexMap::of)
            .orElseGet(() -> IndexMap.picking(rank, IntStream.range(rank - rank(op, true), rank)));
    long[] inBounds =
        Arrays.copyOf(
            op.attribute("in_bounds").map(OpReader::wholes).orElse(new long[0]), map.results());
    int[] moving =
        IntStream.range(0, map.results())
            .boxed()
            .filter(d -> map.input(d) >= 0)
            .sorted(Comparator.comparing(map::input))
            .mapToInt(d -> d)
            .toArray();
    List<Operand> mask = outerMask.isEmpty() ? op.rest() : outerMask;
    return (frame, memory) -> {
      long[] first = frame.indices(start);
      Predicate<long[]> on = VectorOps.lanes(frame, mask);
      return lane -> {
        long[] index = first.clone();
        for (int d : moving) {
          index[map.input(d)] += lane[d];
          if (inBounds[d] == 0 && index[map.input(d)] >= memory.shape()[map.input(d)]) {
            return null;
          }
        }
        return on.test(IntStream.of(moving).mapToLong(d -> lane[d]).toArray()) ? index : null;
      };
    };
  }
}

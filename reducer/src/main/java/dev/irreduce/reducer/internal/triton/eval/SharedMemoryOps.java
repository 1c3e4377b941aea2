package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.parser.Type;
import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.CallFrame;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import dev.irreduce.reducer.internal.eval.Shapes;
import dev.irreduce.reducer.internal.eval.View;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The ops that TTGIR adds for shared memory. Layouts are ignored, and an asynchronous op finishes
 * at once, so a wrong layout or a missing wait goes unseen.
 */
final class SharedMemoryOps {
  private SharedMemoryOps() {}

  static void addTo(OpTable table) {
    table.define("ttg.local_alloc", SharedMemoryOps::allocate);
    table.define(
        "ttg.local_load",
        op -> {
          Operand source = op.next();
          return Action.value(frame -> contents(frame, source));
        });
    table.define(
        "ttg.local_store",
        op -> {
          List<Operand> in = op.next(2);
          return Action.effect(
              frame -> frame.get(in.get(1), View.class).write(frame.numbers(in.get(0))));
        });
    table.define("ttg.async_copy_global_to_local", SharedMemoryOps::copy);
    table.define("ttg.memdesc_index", SharedMemoryOps::index);
    table.define("ttg.memdesc_subslice", SharedMemoryOps::subslice);
    table.define(
        "ttg.memdesc_trans",
        op -> {
          Operand source = op.next();
          int[] order = TileOps.order(op);
          return Action.value(frame -> frame.get(source, View.class).dimensions(order));
        });
    table.define(
        "ttg.async_commit_group ttg.async_wait ttg.local_dealloc ttg.local_barrier"
            + " ttng.fence_async_shared",
        op -> Action.constant(TritonOps.TOKEN));
    table.define(
        "ttng.warp_group_dot_wait",
        op -> {
          List<Operand> in = op.rest();
          return frame -> frame.all(in);
        });
  }

  /** A tensor, or what is in a piece of shared memory. */
  static Numbers contents(CallFrame frame, Operand operand) {
    return frame.get(operand) instanceof View shared ? shared.read() : frame.numbers(operand);
  }

  /** The shape in the op's result type, {@code !ttg.memdesc<2x64xf16, ...>}. */
  private static int[] shape(OpReader op) {
    return Shapes.of(
        ((Type.DialectType) op.resultType())
            .dimensions().stream().mapToLong(Type.Dimension::size).toArray());
  }

  private static Action allocate(OpReader op) {
    if (op.remaining() > 0) {
      Operand source = op.next();
      return Action.value(frame -> View.of(frame.numbers(source).copy()));
    }
    ElementType type =
        Pointers.element((Type) ((Type.DialectType) op.resultType()).parameters().get(0));
    int[] shape = shape(op);
    double uninitialised = op.uninitialised();
    return Action.value(frame -> View.of(Numbers.poison(type, shape, uninitialised)));
  }

  /** The hardware fills the lanes that are masked off with zeros. */
  private static Action copy(OpReader op) {
    GlobalMemoryOps memory = new GlobalMemoryOps(op);
    List<Operand> in = op.rest();
    return Action.value(
        frame -> {
          View target = frame.get(in.get(1), View.class);
          Numbers mask = GlobalMemoryOps.optional(frame, in, 2);
          Numbers zero = Numbers.of(target.type(), 0);
          Numbers loaded = memory.read(target.type(), frame.numbers(in.get(0)), mask, zero, false);
          frame.machine().charge(loaded.size() / Machine.ELEMENTS_PER_STEP);
          target.write(loaded);
          return TritonOps.TOKEN;
        });
  }

  private static Action index(OpReader op) {
    Operand source = op.next();
    Operand index = op.next();
    int rank = shape(op).length;
    return Action.value(
        frame -> {
          View all = frame.get(source, View.class);
          long[] offsets = new long[all.shape().length];
          offsets[0] = frame.index(index);
          int[] one = all.shape().clone();
          one[0] = 1;
          return all.slice(offsets, one)
              .dimensions(IntStream.range(one.length - rank, one.length).toArray());
        });
  }

  private static Action subslice(OpReader op) {
    Operand source = op.next();
    long[] offsets = op.integers("offsets");
    int[] shape = shape(op);
    return Action.value(frame -> frame.get(source, View.class).slice(offsets, shape));
  }
}

package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.Bounds;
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
import java.util.function.BiFunction;

/** Triton's ops that make tensors, and that move or count their elements. */
final class TileOps {
  private TileOps() {}

  static void addTo(OpTable table) {
    table.define("tt.make_range", TileOps::range);
    shaped(table, "tt.splat tt.broadcast", (op, shape) -> in -> in[0].broadcast(shape));
    shaped(table, "tt.expand_dims ttg.convert_layout", (op, shape) -> in -> in[0].reshaped(shape));
    shaped(
        table,
        "tt.reshape",
        (op, shape) -> reordering(op, op.mentions("allow_reorder"), in -> in[0].reshaped(shape)));
    shaped(
        table, "tt.cat", (op, shape) -> reordering(op, true, in -> merge(in, shape, in[0].size())));
    shaped(table, "tt.join", (op, shape) -> in -> merge(in, shape, 1));
    shaped(table, "tt.gather", (op, shape) -> gather(op));
    shaped(table, "tt.histogram", (op, shape) -> in -> histogram(op.resultElement(), shape, in));
    table.elementwise(
        "tt.trans",
        op -> {
          int[] order = order(op);
          return in -> View.of(in[0]).dimensions(order).read();
        });
    table.elementwise("tt.unsplat", op -> in -> in[0].reshaped());
    table.define("tt.split", TileOps::split);
  }

  /** Defines ops that need the shape of their result. */
  private static void shaped(
      OpTable table, String names, BiFunction<OpReader, int[], Kernel> meaning) {
    table.elementwise(names, op -> meaning.apply(op, Shapes.of(op.resultType())));
  }

  static int[] order(OpReader op) {
    return Arrays.stream(op.integers("order")).mapToInt(d -> (int) d).toArray();
  }

  private static Action range(OpReader op) {
    long start = op.integer("start");
    Numbers range = new Numbers(op.resultElement(), Shapes.of(op.resultType()));
    Halt.supported(op.integer("end") - start == range.size(), "its range does not fit its type");
    for (int at = 0; at < range.size(); at++) {
      range.setInteger(at, start + at);
    }
    return Action.constant(range);
  }

  /** Takes runs of the given length from two tensors in turn. */
  private static Numbers merge(Numbers[] in, int[] shape, int run) {
    Numbers result = new Numbers(in[0].type(), shape);
    for (int at = 0; at < result.size(); at++) {
      result.set(at, in[at / run % 2], at / run / 2 * run + at % run);
    }
    return result;
  }

  private static Action split(OpReader op) {
    Operand source = op.next();
    return frame -> {
      Numbers pairs = frame.numbers(source);
      int[] shape = Arrays.copyOf(pairs.shape(), pairs.shape().length - 1);
      return new Datum[] {pairs.gather(shape, at -> 2 * at), pairs.gather(shape, at -> 2 * at + 1)};
    };
  }

  /**
   * If the compiler may put the elements in any order, each is undetermined. That does not matter
   * when all of them are only reduced or counted. In TTGIR, the pass that made the op has chosen
   * layouts to suit it, so the plain order stands.
   */
  private static Kernel reordering(OpReader op, boolean anyOrder, Kernel inOrder) {
    boolean onlyFolded =
        Shapes.stated(op.resultType()).length == 1
            && op.model().results().stream()
                .flatMap(result -> result.uses().stream())
                .allMatch(use -> use.op().name().matches("tt\\.(reduce|histogram)"));
    if (!anyOrder || onlyFolded || TritonOps.hasLayout(op)) {
      return inOrder;
    }
    return in -> {
      Numbers result = inOrder.apply(in).copy();
      for (int at = 0; result.size() > 1 && at < result.size(); at++) {
        result.setBound(at, Bounds.OPEN);
      }
      return result;
    };
  }

  private static Kernel gather(OpReader op) {
    int axis = (int) op.integer("axis");
    return in -> {
      View source = View.of(in[0]);
      Numbers result = new Numbers(in[0].type(), in[1].shape());
      int[] next = {0};
      Shapes.forEach(
          result.shape(),
          index -> {
            int at = next[0]++;
            if (in[1].bound(at) == 0) {
              long[] from = index.clone();
              from[axis] = in[1].integer(at);
              result.set(at, in[0], source.position(from));
            } else {
              result.setBound(at, in[1].bound(at));
            }
          });
      return result;
    };
  }

  /**
   * Releases of Triton differ in how they count a value that has no bin, so that leaves all open.
   */
  private static Numbers histogram(ElementType type, int[] shape, Numbers[] in) {
    Numbers counts = new Numbers(type, shape);
    double bound = 0;
    for (int at = 0; at < in[0].size(); at++) {
      bound = Bounds.worse(bound, in.length > 1 ? in[1].bound(at) : 0);
      if (in.length == 1 || in[1].isTrue(at)) {
        long bin = in[0].integer(at);
        boolean fits = bin >= 0 && bin < counts.size();
        bound = Bounds.worse(bound, fits ? in[0].bound(at) : Bounds.OPEN);
        if (fits) {
          counts.setInteger((int) bin, counts.integer((int) bin) + 1);
        }
      }
    }
    for (int at = 0; at < counts.size(); at++) {
      counts.setBound(at, bound);
    }
    return counts;
  }
}

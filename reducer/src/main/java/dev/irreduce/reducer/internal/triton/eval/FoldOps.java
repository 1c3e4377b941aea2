package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.eval.Body;
import dev.irreduce.reducer.internal.eval.Bounds;
import dev.irreduce.reducer.internal.eval.CallFrame;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.FloatFormat;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Kernel;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import dev.irreduce.reducer.internal.eval.Shapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reductions and scans. A GPU combines the elements in an order of its own, so the combiner must be
 * associative, and for a reduction commutative too. One that is not a single known op is tested, by
 * running it in several orders on the actual elements.
 *
 * <p>The operands are cut into <em>slices</em>, one for each position along the axis. A slice has
 * one flat tensor for each operand.
 */
final class FoldOps {
  private static final Pattern ASSOCIATIVE =
      Pattern.compile("arith\\.(addf|addi|muli|andi|ori|xori|(max|min)(si|ui|numf|imumf))");

  private final Body body;
  private final int axis;

  /** The combiner, if it is just one associative op on its two arguments. */
  private final @Nullable Kernel known;

  private final boolean sumsFloats;

  private FoldOps(OpReader op) {
    body = op.body(0);
    axis = (int) op.integer("axis");
    List<Value> arguments = op.model().regions().get(0).entry().arguments();
    List<Op> ops = op.model().regions().get(0).entry().ops();
    Op first = ops.get(0);
    boolean single =
        ops.size() == 2
            && ASSOCIATIVE.matcher(first.name()).matches()
            && Set.copyOf(operands(first)).equals(Set.copyOf(arguments))
            && operands(ops.get(1)).equals(first.results());
    known = single ? op.reader(first).kernel(first.name()) : null;
    sumsFloats = single && first.name().equals("arith.addf");
  }

  private static List<Value> operands(Op op) {
    return op.uses().stream().map(Use::value).toList();
  }

  static void addTo(OpTable table) {
    table.define(
        "tt.reduce",
        op -> {
          FoldOps fold = new FoldOps(op);
          List<Operand> in = op.rest();
          return frame -> fold.reduce(frame, frame.numbers(in));
        });
    table.define(
        "tt.scan",
        op -> {
          FoldOps fold = new FoldOps(op);
          List<Operand> in = op.rest();
          boolean reverse = TritonOps.flag(op, "reverse");
          return frame -> fold.scan(frame, frame.numbers(in), reverse);
        });
    table.define(
        "tt.map_elementwise",
        op -> {
          Halt.supported(op.integer("pack") == 1, "only a pack of 1 is supported");
          Body body = op.body(0);
          List<Operand> in = op.rest();
          return frame -> eachElement(frame, body, frame.numbers(in));
        });
  }

  /** Runs a region on scalars, once for each position of the tensors. */
  private static Numbers[] eachElement(CallFrame frame, Body body, Numbers[] in) {
    Numbers[] results = {};
    for (int at = 0; at < in[0].size(); at++) {
      Datum[] scalars = new Datum[in.length];
      for (int k = 0; k < in.length; k++) {
        scalars[k] = in[k].at(at);
      }
      Datum[] yielded = body.run(frame, scalars);
      if (at == 0) {
        results =
            Stream.of(yielded)
                .map(each -> new Numbers(((Numbers) each).type(), in[0].shape()))
                .toArray(Numbers[]::new);
      }
      for (int k = 0; k < results.length; k++) {
        results[k].set(at, (Numbers) yielded[k], 0);
      }
    }
    return results;
  }

  private Numbers[] combine(CallFrame frame, Numbers[] a, Numbers[] b) {
    Numbers[] both = Arrays.copyOf(a, 2 * a.length);
    System.arraycopy(b, 0, both, a.length, a.length);
    return known == null ? eachElement(frame, body, both) : new Numbers[] {known.apply(both)};
  }

  private List<Numbers[]> slices(CallFrame frame, Numbers[] in) {
    frame.machine().charge(in[0].size() / Machine.ELEMENTS_PER_STEP);
    int length = in[0].shape()[axis];
    int stride = (int) Shapes.strides(in[0].shape())[axis];
    int[] flat = {in[0].size() / length};
    List<Numbers[]> slices = new ArrayList<>();
    for (int position = 0; position < length; position++) {
      int start = position * stride;
      Numbers[] slice = new Numbers[in.length];
      Arrays.setAll(
          slice,
          k -> in[k].gather(flat, at -> start + at / stride * stride * length + at % stride));
      slices.add(slice);
    }
    return slices;
  }

  private Datum[] reduce(CallFrame frame, Numbers[] in) {
    List<Numbers[]> slices = slices(frame, in);
    int count = slices.size();
    Numbers[] total = sumsFloats ? runningSums(slices).get(count - 1) : tree(frame, slices);
    if (known == null) {
      List<Numbers[]> reversed = new ArrayList<>(slices);
      Collections.reverse(reversed);
      List<Numbers[]> rotated = new ArrayList<>(slices);
      Collections.rotate(rotated, count / 3);
      compare(total, running(frame, reversed).get(count - 1), tree(frame, rotated));
    }
    int[] shape =
        IntStream.range(0, in[0].shape().length)
            .filter(d -> d != axis)
            .map(d -> in[0].shape()[d])
            .toArray();
    return Stream.of(total).map(flat -> flat.reshaped(shape)).toArray(Datum[]::new);
  }

  private Numbers[] tree(CallFrame frame, List<Numbers[]> slices) {
    int half = slices.size() / 2;
    return half == 0
        ? slices.get(0)
        : combine(
            frame,
            tree(frame, slices.subList(0, half)),
            tree(frame, slices.subList(half, slices.size())));
  }

  private Datum[] scan(CallFrame frame, Numbers[] in, boolean reverse) {
    List<Numbers[]> slices = slices(frame, in);
    if (reverse) {
      Collections.reverse(slices);
    }
    Numbers[] results =
        join(sumsFloats ? runningSums(slices) : doubling(frame, slices), in[0].shape(), reverse);
    if (known == null) {
      compare(results, join(running(frame, slices), in[0].shape(), reverse));
    }
    return results;
  }

  /** Scans from left to right. */
  private List<Numbers[]> running(CallFrame frame, List<Numbers[]> slices) {
    List<Numbers[]> totals = new ArrayList<>(slices);
    for (int k = 1; k < totals.size(); k++) {
      totals.set(k, combine(frame, totals.get(k - 1), totals.get(k)));
    }
    return totals;
  }

  /** Scans pairs, then groups of four, and so on. Bounds grow much less than from left to right. */
  private List<Numbers[]> doubling(CallFrame frame, List<Numbers[]> slices) {
    List<Numbers[]> totals = new ArrayList<>(slices);
    for (int span = 1; span < totals.size(); span *= 2) {
      for (int k = span; k < totals.size(); k++) {
        if ((k & span) != 0) {
          totals.set(k, combine(frame, totals.get(k / span * span - 1), totals.get(k)));
        }
      }
    }
    return totals;
  }

  /** Puts slices together again. */
  private Numbers[] join(List<Numbers[]> slices, int[] shape, boolean reverse) {
    int length = slices.size();
    int stride = (int) Shapes.strides(shape)[axis];
    Numbers[] whole =
        Stream.of(slices.get(0))
            .map(flat -> new Numbers(flat.type(), shape))
            .toArray(Numbers[]::new);
    for (int k = 0; k < whole.length; k++) {
      for (int at = 0; at < whole[k].size(); at++) {
        int position = at / stride % length;
        Numbers[] slice = slices.get(reverse ? length - 1 - position : position);
        whole[k].set(at, slice[k], at / stride / length * stride + at % stride);
      }
    }
    return whole;
  }

  /**
   * Compares the results with those of other orders. If only some results differ, they become
   * undetermined, as the index of a maximum does when there is a tie.
   */
  private static void compare(Numbers[] results, Numbers[]... others) {
    int differing = 0;
    for (int k = 0; k < results.length; k++) {
      Numbers result = results[k];
      boolean same = true;
      for (Numbers[] other : others) {
        for (int at = 0; at < result.size(); at++) {
          same &= Mismatch.allows(result, at, other[k], at);
          // That one order happens to be exact does not make all of them so.
          if (result.bound(at) == 0) {
            result.setBound(at, other[k].bound(at));
          }
        }
      }
      for (int at = 0; !same && at < result.size(); at++) {
        result.setBound(at, Bounds.OPEN);
      }
      differing += same ? 0 : 1;
    }
    Halt.defined(
        differing < results.length,
        "has a combiner whose result depends on the order of the elements");
  }

  /** The sums of the first slices, each with a bound that holds for any order of adding. */
  private static List<Numbers[]> runningSums(List<Numbers[]> slices) {
    Numbers first = slices.get(0)[0];
    FloatFormat format = first.type().floats();
    List<Numbers[]> sums =
        slices.stream()
            .map(any -> new Numbers[] {new Numbers(first.type(), first.shape())})
            .toList();
    for (int at = 0; at < first.size(); at++) {
      double sum = -0.0;
      double size = 0;
      double squares = 0;
      double poison = 0;
      boolean whole = true;
      for (int k = 0; k < slices.size(); k++) {
        double term = slices.get(k)[0].real(at);
        double bound = slices.get(k)[0].bound(at);
        sum += term;
        size += Math.abs(term);
        squares += bound * bound;
        poison = Math.min(poison, bound);
        whole &= term == Math.rint(term) && bound == 0;
        double own =
            k == 0 || (whole && size * format.roundoff() < 1)
                ? 0
                : Math.sqrt(k + 1.0) * format.roundoff() * size + Bounds.rounding(format, sum, 2);
        sums.get(k)[0].setReal(at, sum, poison < 0 ? poison : Math.sqrt(squares) + own);
      }
    }
    return sums;
  }
}

package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.syntax.Kind;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Tokens;
import dev.irreduce.reducer.internal.eval.Action;
import dev.irreduce.reducer.internal.eval.Body;
import dev.irreduce.reducer.internal.eval.CallFrame;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Kernel;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.OpTable;
import dev.irreduce.reducer.internal.eval.Operand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;

/** The {@code affine} dialect. */
final class AffineOps {
  /** A map and the operands that it is applied to. */
  private record Applied(IndexMap map, List<Operand> operands) {
    long[] values(CallFrame frame) {
      return map.apply(frame.indices(operands));
    }

    long extreme(CallFrame frame, boolean max) {
      return AffineOps.extreme(Arrays.stream(values(frame)), max);
    }
  }

  private AffineOps() {}

  static void addTo(OpTable table) {
    table.define("affine.yield", Action::yielding);
    table.define("affine.apply affine.min", op -> extreme(op, false));
    table.define("affine.max", op -> extreme(op, true));
    table.define(
        "affine.if",
        op -> {
          Applied set =
              applied(op, IndexMap.of(op.attribute("condition", Attribute.IntegerSet.class)));
          return ControlOps.ifElse(
              op, frame -> Arrays.stream(set.values(frame)).allMatch(holds -> holds != 0));
        });
    table.define("affine.for", AffineOps::forLoop);
    table.define("affine.parallel", AffineOps::parallel);
    table.define("affine.load", op -> MemRefOps.load(op.next(), subscripts(op)));
    table.define("affine.store", op -> MemRefOps.store(op.next(), op.next(), subscripts(op)));
    table.define("affine.vector_load", op -> VectorMemoryOps.load(op, op.next(), subscripts(op)));
    table.define(
        "affine.vector_store", op -> VectorMemoryOps.store(op.next(), op.next(), subscripts(op)));
    table.define("affine.prefetch", op -> Action.effect(frame -> {}));
    table.define("affine.delinearize_index", AffineOps::delinearize);
    table.define("affine.linearize_index", AffineOps::linearize);
  }

  private static long extreme(LongStream values, boolean max) {
    return (max ? values.max() : values.min()).orElseThrow();
  }

  private static Action extreme(OpReader op, boolean max) {
    Applied map = applied(op, IndexMap.of(op.attribute("map", Attribute.AffineMap.class)));
    return Action.value(frame -> Numbers.index(map.extreme(frame, max)));
  }

  private static Applied applied(OpReader op, IndexMap map) {
    return new Applied(map, op.next(map.inputs()));
  }

  private static Applied named(OpReader op, String name) {
    return applied(op, IndexMap.of(op.attribute(name).orElseThrow()));
  }

  /** Makes a map of expressions that name values, such as {@code %i + 1, symbol(%n)}. */
  private static Applied inline(OpReader op, List<Range> expressions) {
    Tokens tokens = op.model().tokens();
    List<String> inputs = new ArrayList<>();
    List<String> results = new ArrayList<>();
    for (Range expression : expressions) {
      StringBuilder text = new StringBuilder();
      for (int token = expression.from(); token < expression.to(); token++) {
        if (tokens.is(token, Kind.VALUE)) {
          inputs.add("d" + token);
          text.append(" d").append(token);
        } else if (!tokens.is(token, "symbol")) {
          text.append(' ').append(tokens.text(token));
        }
      }
      results.add(text.toString());
    }
    return applied(op, IndexMap.of(inputs, results));
  }

  private static Function<CallFrame, long[]> subscripts(OpReader op) {
    Tokens tokens = op.model().tokens();
    Applied map =
        op.model().isGeneric()
            ? named(op, "map")
            : inline(op, tokens.split(tokens.inside(op.syntax().nextList())));
    return map::values;
  }

  /** A bound of {@code affine.for}. In custom syntax it is a number, a value or an applied map. */
  private static Applied bound(OpReader op, String name, String keyword) {
    if (op.model().isGeneric()) {
      return named(op, name);
    }
    Tokens tokens = op.model().tokens();
    int start = op.syntax().after(keyword);
    Range term =
        op.syntax().term(tokens.is(start, "max") || tokens.is(start, "min") ? start + 1 : start);
    return tokens.is(term.to(), Kind.LPAREN)
        ? applied(op, IndexMap.of(op.syntax().attribute(term)))
        : inline(op, List.of(term));
  }

  private static Action forLoop(OpReader op) {
    Applied lower = bound(op, "lowerBoundMap", "=");
    Applied upper = bound(op, "upperBoundMap", "to");
    int stated = op.syntax().after("step");
    long step =
        stated >= 0
            ? OpReader.whole(op.syntax().attribute(op.syntax().term(stated)))
            : op.attribute("step").map(OpReader::whole).orElse(1L);
    List<Operand> initial = op.rest();
    Body body = op.body(0);
    return frame -> {
      long[] range = {lower.extreme(frame, true), upper.extreme(frame, false), step};
      return ControlOps.loop(frame, body, ElementType.INDEX, range, false, frame.all(initial));
    };
  }

  /**
   * The lower or upper bounds of {@code affine.parallel}. One map gives them all, and each loop
   * takes the extreme of a group of its results: {@code (0, max(%a, %b))} has groups of 1 and 2.
   */
  private static Function<CallFrame, long[]> bounds(
      OpReader op, String side, String keyword, int loops) {
    Tokens tokens = op.model().tokens();
    long[] sizes = new long[loops];
    Applied map;
    if (op.model().isGeneric()) {
      long[] stated = op.integers(side + "BoundsGroups");
      Arrays.setAll(sizes, d -> stated[d % stated.length]);
      map = named(op, side + "BoundsMap");
    } else {
      List<List<Range>> groups =
          tokens.split(tokens.inside(op.syntax().after(keyword))).stream()
              .map(
                  item ->
                      tokens.is(item.from(), "max") || tokens.is(item.from(), "min")
                          ? tokens.split(tokens.inside(item.from() + 1))
                          : List.of(item))
              .toList();
      Arrays.setAll(sizes, d -> groups.get(d).size());
      map = inline(op, groups.stream().flatMap(List::stream).toList());
    }
    return frame -> {
      long[] values = map.values(frame);
      long[] bounds = new long[loops];
      for (int d = 0, from = 0; d < loops; from += (int) sizes[d++]) {
        bounds[d] =
            extreme(Arrays.stream(values, from, from + (int) sizes[d]), side.equals("lower"));
      }
      return bounds;
    };
  }

  private static Action parallel(OpReader op) {
    Body body = op.body(0);
    Function<CallFrame, long[]> lower = bounds(op, "lower", "=", body.arity());
    Function<CallFrame, long[]> upper = bounds(op, "upper", "to", body.arity());
    List<Operand> steps =
        op.mentions("step", "steps")
            ? op.mixed("steps", op.syntax().after("step"))
            : Collections.nCopies(body.arity(), Operand.of(1));
    List<String> kinds =
        op.attribute("reductions")
            .map(
                numbers ->
                    Arrays.stream(OpReader.wholes(numbers))
                        .mapToObj(n -> Combiners.ATOMIC_KINDS.get((int) n)))
            .orElseGet(() -> op.syntax().words().filter(Combiners.ATOMIC_KINDS::contains))
            .toList();
    List<Kernel> combiners = kinds.stream().map(kind -> Combiners.of(op, kind)).toList();
    List<Type> types = op.resultTypes();
    return frame -> {
      Numbers[] totals = new Numbers[kinds.size()];
      Arrays.setAll(totals, k -> Combiners.identity(kinds.get(k), ElementType.of(types.get(k))));
      ControlOps.nest(
          lower.apply(frame),
          upper.apply(frame),
          frame.indices(steps),
          counters -> {
            Datum[] parts = body.run(frame, counters);
            Arrays.setAll(totals, k -> combiners.get(k).apply(totals[k], (Numbers) parts[k]));
          });
      return totals;
    };
  }

  /** The basis may leave out its first size, which is never needed. */
  private static Action delinearize(OpReader op) {
    Operand linear = op.next();
    List<Operand> basis = op.mixed("static_basis", op.syntax().after("into"));
    int count = op.model().results().size();
    return frame -> {
      long rest = frame.index(linear);
      long[] sizes = frame.indices(basis);
      Datum[] parts = new Datum[count];
      for (int k = count - 1; k > 0; k--) {
        long size = IndexMap.positive(sizes[sizes.length - count + k]);
        parts[k] = Numbers.index(Math.floorMod(rest, size));
        rest = Math.floorDiv(rest, size);
      }
      parts[0] = Numbers.index(rest);
      return parts;
    };
  }

  private static Action linearize(OpReader op) {
    List<Operand> parts = op.model().isGeneric() ? op.group(0, "") : op.mixed("multi_index");
    List<Operand> basis = op.mixed("static_basis", op.syntax().after("by"));
    boolean disjoint = op.mentions(op.model().isGeneric() ? "true" : "disjoint");
    double overlapping = op.poison("is marked disjoint, but an index is outside its size");
    return Action.value(
        frame -> {
          long[] index = frame.indices(parts);
          long[] sizes = frame.indices(basis);
          Numbers linear = Numbers.index(index[0]);
          for (int k = 1; k < index.length; k++) {
            long size = sizes[sizes.length - index.length + k];
            linear.setInteger(0, linear.integer(0) * size + index[k]);
            if (disjoint && (index[k] < 0 || index[k] >= size)) {
              linear.setBound(0, overlapping);
            }
          }
          return linear;
        });
  }
}

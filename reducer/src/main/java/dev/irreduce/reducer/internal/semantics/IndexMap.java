package dev.irreduce.reducer.internal.semantics;

import dev.irreduce.parser.Affine;
import dev.irreduce.parser.Attribute;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.View;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongBinaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An affine map that is ready to run. Its inputs are its dimensions and then its symbols. */
final class IndexMap {
  private final List<String> inputs;
  private final List<Affine> results;
  private final List<ToLongFunction<long[]>> compiled;

  /** A constraint becomes a result that is 1 if it holds, and else 0. */
  IndexMap(Affine.Variables variables, List<Affine> results) {
    inputs = Stream.concat(variables.dimensions().stream(), variables.symbols().stream()).toList();
    this.results = results;
    compiled = results.stream().map(this::compile).toList();
  }

  /** From an affine map or an integer set. */
  static IndexMap of(Attribute attribute) {
    if (attribute instanceof Attribute.IntegerSet set) {
      return new IndexMap(set.variables(), set.constraints());
    }
    Attribute.AffineMap map = (Attribute.AffineMap) attribute;
    return new IndexMap(map.variables(), map.results());
  }

  /** From the names of the inputs and the texts of the results. */
  static IndexMap of(List<String> inputs, List<String> results) {
    return of(
        Attribute.parse(
            "affine_map<("
                + String.join(", ", inputs)
                + ") -> ("
                + String.join(", ", results)
                + ")>"));
  }

  /** The map whose results are some of its inputs. */
  static IndexMap picking(int inputs, IntStream picked) {
    List<String> names = IntStream.range(0, inputs).mapToObj(d -> "d" + d).toList();
    return new IndexMap(
        new Affine.Variables(names, List.of()),
        picked.<Affine>mapToObj(d -> new Affine.Variable(names.get(d))).toList());
  }

  /** The maps of an op's {@code indexing_maps}, if it has that attribute. */
  static Optional<List<IndexMap>> indexingMaps(OpReader op) {
    return op.attribute("indexing_maps")
        .map(maps -> OpReader.items(maps).stream().map(IndexMap::of).toList());
  }

  int inputs() {
    return inputs.size();
  }

  int results() {
    return results.size();
  }

  /** The input that a result is, or -1 if it is a constant or a longer expression. */
  int input(int result) {
    return results.get(result) instanceof Affine.Variable named ? inputs.indexOf(named.name()) : -1;
  }

  long[] apply(long[] values) {
    long[] all = new long[compiled.size()];
    for (int k = 0; k < all.length; k++) {
      all[k] = compiled.get(k).applyAsLong(values);
    }
    return all;
  }

  /** The sizes of the loops that run over operands through their maps. */
  static int[] loops(List<IndexMap> maps, List<View> operands) {
    int[] loops = new int[maps.get(0).inputs()];
    Arrays.fill(loops, -1);
    for (int k = 0; k < operands.size(); k++) {
      int[] shape = operands.get(k).shape();
      for (int d = 0; d < shape.length; d++) {
        int loop = maps.get(k).input(d);
        if (loop >= 0) {
          Halt.defined(
              loops[loop] < 0 || loops[loop] == shape[d], "has operands whose sizes differ");
          loops[loop] = shape[d];
        }
      }
    }
    Halt.supported(
        Arrays.stream(loops).allMatch(size -> size >= 0), "no operand gives the size of a loop");
    return loops;
  }

  private ToLongFunction<long[]> compile(Affine expression) {
    if (expression instanceof Affine.Variable variable) {
      int position = inputs.indexOf(variable.name());
      return values -> values[position];
    } else if (expression instanceof Affine.Constant constant) {
      long value = constant.value().longValue();
      return values -> value;
    } else if (expression instanceof Affine.Negation negation) {
      ToLongFunction<long[]> operand = compile(negation.operand());
      return values -> -operand.applyAsLong(values);
    }
    Affine.Binary binary = (Affine.Binary) expression;
    ToLongFunction<long[]> left = compile(binary.left());
    ToLongFunction<long[]> right = compile(binary.right());
    LongBinaryOperator operator =
        switch (binary.operator()) {
          case "+" -> (a, b) -> a + b;
          case "-" -> (a, b) -> a - b;
          case "*" -> (a, b) -> a * b;
          case "mod" -> (a, b) -> Math.floorMod(a, positive(b));
          case "floordiv" -> (a, b) -> Math.floorDiv(a, positive(b));
          case "ceildiv" -> (a, b) -> -Math.floorDiv(-a, positive(b));
          case ">=" -> (a, b) -> a >= b ? 1 : 0;
          case "<=" -> (a, b) -> a <= b ? 1 : 0;
          default -> (a, b) -> a == b ? 1 : 0;
        };
    return values -> operator.applyAsLong(left.applyAsLong(values), right.applyAsLong(values));
  }

  static long positive(long divisor) {
    Halt.defined(divisor > 0, "divides by a number that is not positive");
    return divisor;
  }
}

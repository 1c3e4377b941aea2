package dev.irreduce.reducer.internal.pass;

import static java.util.Collections.frequency;

import dev.irreduce.parser.internal.analysis.ShapedType;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.reducer.internal.edit.EditContext;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the sizes that an op computes from each other, so that none of them can change alone. */
final class TiedSizes {
  private TiedSizes() {}

  /** The sizes of parts and of their whole, in an op that joins its operands or shards them. */
  static Set<String> ofParts(Op op, EditContext context) {
    List<List<Long>> operands = operandShapes(op, context);
    List<Long> result = resultShape(op, context);
    Set<Long> tied = new HashSet<>();
    if (operands.size() > 1 && operands.stream().allMatch(shape -> shape.size() == result.size())) {
      for (int i = 0; i < result.size(); i++) {
        int axis = i;
        if (operands.stream().mapToLong(shape -> shape.get(axis)).sum() == result.get(axis)) {
          operands.forEach(shape -> tied.add(shape.get(axis)));
          tied.add(result.get(axis));
        }
      }
    }
    List<Value> inner =
        op.regions().size() == 1 ? op.regions().get(0).entry().arguments() : List.of();
    for (int i = 0; i < inner.size() && inner.size() == operands.size(); i++) {
      List<Long> whole = operands.get(i);
      List<Long> shard = shapeOf(inner.get(i), context);
      IntStream.range(0, shard.size() == whole.size() ? shard.size() : 0)
          .filter(axis -> !shard.get(axis).equals(whole.get(axis)))
          .forEach(axis -> tied.addAll(List.of(shard.get(axis), whole.get(axis))));
    }
    return texts(tied.stream());
  }

  /** The sizes that a reshape changes: from 16x4x8 to 16x32, those are 4, 8 and 32. */
  static Set<String> ofReshape(Op op, EditContext context) {
    List<Long> to = resultShape(op, context);
    List<Long> from =
        to.isEmpty() || op.uses().isEmpty() ? to : shapeOf(op.uses().get(0).value(), context);
    return product(from) != product(to)
        ? Set.of()
        : texts(
            Stream.concat(from.stream(), to.stream())
                .filter(size -> size > 1 && frequency(from, size) != frequency(to, size)));
  }

  private static Set<String> texts(Stream<Long> sizes) {
    return new TreeSet<>(sizes.map(Object::toString).toList());
  }

  private static long product(List<Long> shape) {
    return shape.stream().reduce(1L, (a, b) -> a * b);
  }

  private static List<List<Long>> operandShapes(Op op, EditContext context) {
    return op.uses().stream().map(Use::value).map(value -> shapeOf(value, context)).toList();
  }

  private static List<Long> resultShape(Op op, EditContext context) {
    return op.results().size() == 1 ? shapeOf(op.results().get(0), context) : List.of();
  }

  /** Empty unless all of the value's sizes are known. */
  private static List<Long> shapeOf(Value value, EditContext context) {
    ValueType type = context.types().of(value);
    List<String> sizes =
        type == null || !type.key().contains("<")
            ? List.of()
            : ShapedType.parse(type.key()).map(ShapedType::dimensions).orElse(List.of());
    return sizes.stream().allMatch(size -> size.matches("\\d{1,9}"))
        ? sizes.stream().map(Long::valueOf).toList()
        : List.of();
  }
}

package dev.irreduce.reducer.internal.twin;

import dev.irreduce.parser.Located;
import dev.irreduce.parser.Span;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Range;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.typed.TypedReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * How the types in an op differ from those in a sibling. A type must change wherever it is spelled,
 * so these rules act on the whole program. Those that name no size come first, as they let shapes
 * shrink.
 */
final class TypeDifferences {
  private TypeDifferences() {}

  /** One dimension of the nth shaped type in an op. */
  private record Axis(int type, int dimension) {
    Optional<Type.Dimension> in(Op op) {
      return shapes(op).stream()
          .skip(type)
          .limit(1)
          .flatMap(each -> each.value().dimensions().stream().skip(dimension))
          .findFirst();
    }
  }

  static List<TwinRules.Difference> between(Op op, Op sibling, List<Op> siblings) {
    List<TwinRules.Difference> found = new ArrayList<>();
    if (op.symbol().isPresent()) {
      return found;
    }
    List<Located<Type.Shaped>> ours = shapes(op);
    List<Located<Type.Shaped>> theirs = shapes(sibling);
    for (int i = 0; i < ours.size() && ours.size() == theirs.size(); i++) {
      Type.Shaped one = ours.get(i).value();
      Type.Shaped other = theirs.get(i).value();
      int dynamic = one.dimensions().indexOf(Type.Dimension.DYNAMIC);
      if (dynamic >= 0
          && other.dimensions().size() == one.dimensions().size()
          && !other.dimensions().contains(Type.Dimension.DYNAMIC)) {
        found.add(
            new TwinRules.Difference("?" + i, 1, staticSize(op, new Axis(i, dynamic), siblings)));
      }
      if (!one.layout().equals(other.layout()) || !one.memorySpace().equals(other.memorySpace())) {
        found.add(new TwinRules.Difference("layout " + i, 0.7, layout(one, other)));
      }
    }
    List<Type> ourScalars = scalars(op);
    List<Type> theirScalars = scalars(sibling);
    for (int i = 0; i < ourScalars.size() && ourScalars.size() == theirScalars.size(); i++) {
      Type from = ourScalars.get(i);
      Type to = theirScalars.get(i);
      // An integer's constants are no floats, and the other way round.
      if (!from.equals(to) && (from instanceof Type.FloatType) == (to instanceof Type.FloatType)) {
        String condition =
            TwinRule.code(from.text()) + " is " + TwinRule.code(to.text()) + " everywhere";
        found.add(
            new TwinRules.Difference(
                from.text(),
                0.7,
                new TwinRule(
                    condition,
                    program -> respell(program, type -> type.equals(from) ? to : type))));
      }
    }
    return found;
  }

  private static List<Located<Type.Shaped>> shapes(Op op) {
    return op.types().stream().flatMap(type -> type.as(Type.Shaped.class)).toList();
  }

  private static List<Type> scalars(Op op) {
    return op.types().stream()
        .map(Located::value)
        .filter(
            type ->
                type instanceof Type.IntegerType
                    || type instanceof Type.FloatType
                    || type instanceof Type.IndexType)
        .toList();
  }

  /** Gives the types that have one layout and memory space those of another type. */
  private static TwinRule layout(Type.Shaped from, Type.Shaped to) {
    return new TwinRule(
        "types like "
            + TwinRule.code(from.text())
            + " are laid out as "
            + TwinRule.code(to.text())
            + " is",
        program ->
            respell(
                program,
                type ->
                    type instanceof Type.Shaped old
                            && old.container() == from.container()
                            && old.layout().equals(from.layout())
                            && old.memorySpace().equals(from.memorySpace())
                        ? new Type.Shaped(
                            old.container(),
                            old.dimensions(),
                            old.element(),
                            to.layout(),
                            to.memorySpace())
                        : type));
  }

  /**
   * Makes a dynamic dimension static. Its size must fit the op's other types, which shrink from
   * step to step. So it is read from another dimension of the op that has the same size in every
   * sibling.
   */
  private static TwinRule staticSize(Op op, Axis dynamic, List<Op> siblings) {
    String name = op.name();
    return new TwinRule(
        "the dynamic dimension of " + name + " is static",
        program -> {
          Optional<Axis> tied = tiedAxis(op, dynamic, siblings);
          Map<Type, Type> fixed = new HashMap<>();
          for (Op each : program.ops()) {
            if (each.name().equals(name)
                && dynamic.in(each).equals(Optional.of(Type.Dimension.DYNAMIC))) {
              Type.Dimension size =
                  tied.flatMap(axis -> axis.in(each))
                      .filter(known -> known.size() > 0)
                      .orElse(new Type.Dimension(1, false));
              Type.Shaped old = shapes(each).get(dynamic.type()).value();
              List<Type.Dimension> dimensions =
                  old.dimensions().stream()
                      .map(one -> one.equals(Type.Dimension.DYNAMIC) ? size : one)
                      .toList();
              fixed.put(
                  old,
                  new Type.Shaped(
                      old.container(), dimensions, old.element(), old.layout(), old.memorySpace()));
            }
          }
          return respell(program, type -> fixed.getOrDefault(type, type));
        });
  }

  /**
   * Of the axes that agree with this one in all siblings, the last, which is most likely the
   * result's.
   */
  private static Optional<Axis> tiedAxis(Op op, Axis dynamic, List<Op> siblings) {
    List<Located<Type.Shaped>> shapes = shapes(op);
    return IntStream.range(0, shapes.size())
        .boxed()
        .flatMap(
            type ->
                IntStream.range(0, shapes.get(type).value().dimensions().size())
                    .mapToObj(dimension -> new Axis(type, dimension)))
        .filter(axis -> axis.in(op).orElseThrow().size() > 0)
        .filter(axis -> siblings.stream().allMatch(each -> axis.in(each).equals(dynamic.in(each))))
        .reduce((first, last) -> last);
  }

  /** Replaces each type in the program, in ops, block labels and aliases alike. */
  private static Map<Span, String> respell(Program program, UnaryOperator<Type> change) {
    Map<Span, String> replacements = new HashMap<>();
    for (Located<Type> type :
        TypedReader.typesIn(program.tokens(), new Range(0, program.tokens().count()))) {
      Type changed = change.apply(type.value());
      if (!changed.equals(type.value())) {
        replacements.put(type.span(), Source.encode(changed.text()));
      }
    }
    return replacements;
  }
}

package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.analysis.Types;
import dev.irreduce.parser.internal.analysis.ValueType;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Pairs up the symbols that two programs name differently, and the arguments of their functions.
 */
final class Symbols {
  private static final int MOST_ALIGNED = 300;

  /** For a symbol that only the generated program has, the reference's name. */
  final Map<String, String> renamed = new LinkedHashMap<>();

  /** Where a function has gained or lost arguments, each one's position in the reference. */
  private final Map<Value, Integer> positions = new HashMap<>();

  Symbols(Program reference, Program generated) {
    Map<String, Op> ours = byName(reference);
    Map<String, Op> theirs = byName(generated);
    OpPairing.of(
            ours.values().stream()
                .filter(op -> !theirs.containsKey(op.symbol().orElseThrow()))
                .toList(),
            theirs.values().stream()
                .filter(op -> !ours.containsKey(op.symbol().orElseThrow()))
                .toList(),
            List.of(op -> contents(reference, op), Op::name),
            List.of(op -> contents(generated, op), Op::name))
        .pairs()
        .forEach((old, now) -> renamed.put(now.symbol().orElseThrow(), old.symbol().orElseThrow()));
    theirs.forEach(
        (name, function) -> {
          Op old = ours.get(renamed.getOrDefault(name, name));
          if (old != null && !old.regions().isEmpty() && !function.regions().isEmpty()) {
            align(
                old.regions().get(0).entry().arguments(),
                function.regions().get(0).entry().arguments(),
                reference,
                generated);
          }
        });
  }

  /** Where an argument stands in the reference; negative for one that it does not have. */
  int position(Value argument) {
    return positions.getOrDefault(argument, argument.index());
  }

  private static Map<String, Op> byName(Program program) {
    Map<String, Op> symbols = new LinkedHashMap<>();
    program.ops().forEach(op -> op.symbol().ifPresent(name -> symbols.putIfAbsent(name, op)));
    return symbols;
  }

  private static long contents(Program program, Op op) {
    return program.ops().subList(op.id(), op.lastNestedId() + 1).stream()
        .mapToLong(each -> Hash.of(each.name()))
        .sum();
  }

  /** Aligns two lists of arguments so that as many as possible keep their type and their users. */
  private void align(List<Value> old, List<Value> now, Program reference, Program generated) {
    if (old.size() == now.size() || Math.max(old.size(), now.size()) > MOST_ALIGNED) {
      return;
    }
    List<List<String>> ours = describe(old, reference);
    List<List<String>> theirs = describe(now, generated);
    int[][] best = new int[old.size() + 1][now.size() + 1];
    for (int i = old.size() - 1; i >= 0; i--) {
      for (int j = now.size() - 1; j >= 0; j--) {
        best[i][j] =
            Math.max(
                likeness(ours.get(i), theirs.get(j)) + best[i + 1][j + 1],
                Math.max(best[i + 1][j], best[i][j + 1]));
      }
    }
    for (int i = 0, j = 0; j < now.size(); ) {
      if (i < old.size()
          && best[i][j] == likeness(ours.get(i), theirs.get(j)) + best[i + 1][j + 1]) {
        positions.put(now.get(j++), i++);
      } else if (i < old.size() && best[i][j] == best[i + 1][j]) {
        i++;
      } else {
        positions.put(now.get(j++), -j);
      }
    }
  }

  private static List<List<String>> describe(List<Value> arguments, Program program) {
    Types types = new Types(program);
    return arguments.stream()
        .map(
            argument ->
                List.of(
                    Optional.ofNullable(types.of(argument)).map(ValueType::key).orElse(""),
                    users(argument)
                        .map(use -> use.op().name() + use.index())
                        .sorted()
                        .toList()
                        .toString(),
                    users(argument)
                        .flatMap(use -> use.op().results().stream())
                        .flatMap(Symbols::users)
                        .map(use -> use.op().name() + use.index())
                        .sorted()
                        .toList()
                        .toString()))
        .toList();
  }

  private static Stream<Use> users(Value value) {
    return value.uses().stream().limit(MOST_ALIGNED);
  }

  private static int likeness(List<String> ours, List<String> theirs) {
    return (int)
        IntStream.range(0, ours.size()).takeWhile(i -> ours.get(i).equals(theirs.get(i))).count();
  }
}

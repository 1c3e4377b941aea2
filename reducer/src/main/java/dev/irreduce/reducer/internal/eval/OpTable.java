package dev.irreduce.reducer.internal.eval;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What each op means, by name. Once it is filled, any number of threads may read it. */
public final class OpTable {
  private final Map<String, Function<OpReader, Action>> meanings = new HashMap<>();
  private final Map<String, Function<OpReader, Kernel>> kernels = new HashMap<>();

  public OpTable copy() {
    OpTable copy = new OpTable();
    copy.meanings.putAll(meanings);
    copy.kernels.putAll(kernels);
    return copy;
  }

  /**
   * Gives ops a meaning, in place of any that they had.
   *
   * @param names separated by spaces; {@code @name} is a function that programs only declare
   */
  public void define(String names, Function<OpReader, Action> meaning) {
    Arrays.stream(names.split(" ")).forEach(name -> meanings.put(name, meaning));
  }

  /** Defines ops that apply a kernel to all their operands. */
  public void elementwise(String names, Function<OpReader, Kernel> meaning) {
    Arrays.stream(names.split(" ")).forEach(name -> kernels.put(name, meaning));
    define(
        names,
        op -> {
          Kernel kernel = meaning.apply(op);
          List<Operand> operands = op.rest();
          return frame -> new Datum[] {kernel.apply(frame.numbers(operands))};
        });
  }

  /** Changes the kernel of each elementwise op whose name matches the pattern. */
  public void wrap(String pattern, UnaryOperator<Kernel> wrapper) {
    Map.copyOf(kernels)
        .forEach(
            (name, meaning) -> {
              if (name.matches(pattern)) {
                elementwise(name, meaning.andThen(wrapper));
              }
            });
  }

  /** The names of all that is defined, sorted. */
  public List<String> names() {
    return meanings.keySet().stream().sorted().toList();
  }

  Action action(String name, OpReader op) {
    return known(meanings.get(name), name).apply(op);
  }

  Kernel kernel(String name, OpReader op) {
    return known(kernels.get(name), name).apply(op);
  }

  private static <T> T known(@Nullable T meaning, String name) {
    if (meaning == null) {
      throw Halt.unsupported("the interpreter does not know " + name);
    }
    return meaning;
  }
}

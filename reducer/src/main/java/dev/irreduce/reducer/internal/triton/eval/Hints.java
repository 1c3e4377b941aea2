package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.parser.Attribute;
import dev.irreduce.parser.Literal;
import dev.irreduce.parser.internal.analysis.Header;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.typed.DictionaryEntry;
import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Machine;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.OpReader;
import dev.irreduce.reducer.internal.eval.Shapes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Checks what a kernel promises the compiler about integers and pointers. Each hint has one number
 * for each dimension. {@code [16, 17, 32, 33]} has a contiguity of 2 and a divisibility of 16, and
 * {@code [5, 5, 9, 9]} has a constancy of 2.
 */
final class Hints {
  private static final List<String> NAMES =
      List.of("tt.divisibility", "tt.contiguity", "tt.constancy");

  private Hints() {}

  /** Has the machine check the results of each op with a hint, and tell the observer of all. */
  static void watch(Machine machine, @Nullable BiConsumer<Op, List<Datum>> observer) {
    Map<Op, Map<String, Attribute>> hinted = new HashMap<>();
    for (Op op : machine.program().ops()) {
      for (DictionaryEntry entry : new Header(op).entries()) {
        if (NAMES.contains(entry.key()) && !op.results().isEmpty()) {
          hinted
              .computeIfAbsent(op, any -> new HashMap<>())
              .put(entry.key(), entry.value().value());
        }
      }
    }
    machine.observeWith(
        (op, results) -> {
          Map<String, Attribute> hints = hinted.get(op);
          if (hints != null && results.get(0) instanceof Numbers numbers) {
            check(name -> Optional.ofNullable(hints.get(name)), numbers, "");
          }
          if (observer != null) {
            observer.accept(op, results);
          }
        });
  }

  /** Checks a value against its hints. The place ends the message. */
  static void check(Function<String, Optional<Attribute>> hints, Numbers value, String place) {
    if (value.type().isFloat()) {
      return;
    }
    long step =
        Pointers.isPointer(value.type().type()) ? Pointers.size(Pointers.pointee(value)) : 1;
    for (String name : NAMES) {
      Attribute hint = hints.apply(name).orElse(null);
      if (hint != null) {
        Attribute bare = hint instanceof Attribute.Typed typed ? typed.value() : hint;
        long[] sizes =
            bare instanceof Literal ? new long[] {OpReader.whole(bare)} : OpReader.wholes(bare);
        boolean holds =
            switch (name) {
              case "tt.contiguity" -> hasRuns(value, sizes, step);
              case "tt.constancy" -> hasRuns(value, sizes, 0);
              default -> isDivisible(value, Arrays.stream(sizes).max().orElse(1), step);
            };
        Halt.defined(holds, "breaks the hint " + name + place);
      }
    }
  }

  /** Whether each dimension is made of runs of the given length, which rise by the step. */
  private static boolean hasRuns(Numbers value, long[] lengths, long step) {
    int[] shape = value.shape();
    long[] strides = Shapes.strides(shape);
    for (int d = 0; d < shape.length; d++) {
      long length = Math.max(lengths[Math.min(d, lengths.length - 1)], 1);
      for (int at = 0; at < value.size(); at++) {
        if (at / strides[d] % shape[d] % length != 0 && !continues(value, at, strides[d], step)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Divisibility is a promise only about the first element of each contiguous run. */
  private static boolean isDivisible(Numbers value, long divisor, long step) {
    int[] shape = value.shape();
    long[] strides = Shapes.strides(shape);
    for (int at = 0; divisor > 1 && at < value.size(); at++) {
      boolean fine = value.bound(at) != 0 || value.integer(at) % divisor == 0;
      for (int d = 0; !fine && d < shape.length; d++) {
        fine = at / strides[d] % shape[d] > 0 && continues(value, at, strides[d], step);
      }
      if (!fine) {
        return false;
      }
    }
    return true;
  }

  /** Whether an element is one step above its neighbour. One that is not defined may be. */
  private static boolean continues(Numbers value, int at, long stride, long step) {
    int before = (int) (at - stride);
    return value.bound(at) != 0
        || value.bound(before) != 0
        || value.integer(at) - value.integer(before) == step;
  }
}

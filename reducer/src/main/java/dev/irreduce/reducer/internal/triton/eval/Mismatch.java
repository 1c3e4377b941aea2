package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.reducer.internal.eval.Bounds;
import dev.irreduce.reducer.internal.eval.Numbers;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How the memory that a run left differs from what the interpreter expects.
 *
 * @param count how many elements are wrong
 * @param first the wrong element with the lowest offset in the first wrong storage
 * @param worst the one that is furthest off, measured in its own bounds
 * @param stores the ops that should have written the wrong elements, in the order of the text
 * @param programs the programs that should have written them, in ascending order
 */
public record Mismatch(
    long count, WrongElement first, WrongElement worst, List<Op> stores, List<Integer> programs) {
  /**
   * One wrong element.
   *
   * @param expected a scalar, with its bound
   * @param store null if nothing should have written the element; the program is then -1
   */
  public record WrongElement(
      String storage,
      int byteOffset,
      Numbers expected,
      Numbers actual,
      @Nullable Op store,
      int program) {
    public double bound() {
      return expected.bound(0);
    }

    /** For example, {@code byte 8 of y.bin is 3.0, but should be 2.0}. */
    public String describe() {
      return "byte "
          + byteOffset
          + " of "
          + storage
          + " is "
          + show(actual)
          + ", but should be "
          + show(expected);
    }

    private double error() {
      return distance(expected, 0, actual, 0);
    }
  }

  /**
   * What a run left in one storage.
   *
   * @param reader reads the element at an offset into a scalar
   * @param unchanged whether the page at an offset is surely as it was before the launch
   */
  record Actual(ObjIntConsumer<Numbers> reader, IntPredicate unchanged) {}

  private static final Comparator<WrongElement> BY_ERROR =
      Comparator.<WrongElement>comparingDouble(wrong -> wrong.error() / wrong.bound())
          .thenComparingDouble(WrongElement::error);

  /**
   * Compares storages with what a run left in them.
   *
   * @param unwrittenToo whether elements that the interpreter did not write must be unchanged
   */
  static Optional<Mismatch> find(Map<DeviceStorage, Actual> pairs, boolean unwrittenToo) {
    long count = 0;
    WrongElement first = null;
    WrongElement worst = null;
    Set<Op> stores = new TreeSet<>(Comparator.comparingInt(Op::id));
    Set<Integer> programs = new TreeSet<>();
    for (Map.Entry<DeviceStorage, Actual> pair : pairs.entrySet()) {
      DeviceStorage storage = pair.getKey();
      for (int offset = 0; !storage.undetermined && offset < storage.length(); ) {
        if (offset % DeviceStorage.PAGE == 0
            && !storage.isWritten(offset)
            && (!unwrittenToo || pair.getValue().unchanged().test(offset))) {
          offset += DeviceStorage.PAGE;
          continue;
        }
        Numbers expected = Numbers.of(storage.typeAt(offset), 0);
        Numbers actual = Numbers.of(expected.type(), 0);
        storage.read(offset, expected, 0);
        pair.getValue().reader().accept(actual, offset);
        Access writer = storage.cell(offset).writer();
        if ((writer != null || unwrittenToo) && !allows(expected, 0, actual, 0)) {
          WrongElement wrong =
              writer == null
                  ? new WrongElement(storage.name, offset, expected, actual, null, -1)
                  : new WrongElement(
                      storage.name, offset, expected, actual, writer.op(), writer.program());
          count++;
          first = first == null ? wrong : first;
          worst = worst == null || BY_ERROR.compare(wrong, worst) > 0 ? wrong : worst;
          if (writer != null) {
            stores.add(writer.op());
            programs.add(writer.program());
          }
        }
        offset += Pointers.size(expected.type());
      }
    }
    return first == null || worst == null
        ? Optional.empty()
        : Optional.of(
            new Mismatch(count, first, worst, List.copyOf(stores), List.copyOf(programs)));
  }

  /** How far a correct run may be from an element. It is infinite if any value is right. */
  static double allowed(Numbers expected, int at) {
    double bound = expected.bound(at);
    // A GPU's approximate functions flush subnormal results to zero.
    double flushed = bound > 0 && expected.type().width() <= Float.SIZE ? Float.MIN_NORMAL : 0;
    return bound < 0 ? Bounds.OPEN : Bounds.MARGIN * bound + flushed;
  }

  /** Whether two elements could both be from correct runs. */
  static boolean allows(Numbers expected, int at, Numbers actual, int actualAt) {
    return distance(expected, at, actual, actualAt)
        <= allowed(expected, at) + allowed(actual, actualAt);
  }

  /** How far apart two elements of one type are. Integers that differ are at least 1 apart. */
  static double distance(Numbers a, int atA, Numbers b, int atB) {
    if (a.type().isFloat()) {
      return Bounds.distance(a.real(atA), b.real(atB));
    }
    return a.integer(atA) == b.integer(atB)
        ? 0
        : Math.max(1, Math.abs((double) a.integer(atA) - b.integer(atB)));
  }

  /** A scalar in decimal, or {@code ?} if it is poison or undetermined. */
  public static String show(Numbers scalar) {
    if (scalar.bound(0) < 0 || scalar.bound(0) == Bounds.OPEN) {
      return "?";
    } else if (!scalar.type().isFloat()) {
      return scalar.big(0, scalar.type().isUnsigned()).toString();
    }
    double value = scalar.real(0);
    return scalar.type().width() > Float.SIZE
        ? Double.toString(value)
        : Float.toString((float) value);
  }

  /** For example, {@code 3 elements are wrong; byte 8 of y.bin is 3.0, but should be 2.0}. */
  public String describe() {
    return count + (count == 1 ? " element is" : " elements are") + " wrong; " + worst.describe();
  }
}

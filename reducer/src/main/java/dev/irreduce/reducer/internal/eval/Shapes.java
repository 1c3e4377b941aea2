package dev.irreduce.reducer.internal.eval;

import dev.irreduce.parser.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Arithmetic on shapes, which are arrays of sizes. */
public final class Shapes {
  /** The most memory that one value may take. It is checked before the value is made. */
  private static final long MAX_BYTES = 1L << 29;

  private Shapes() {}

  /** A number and its bound take 8 bytes each. A wide integer is an object besides. */
  static int bytesPerElement(ElementType type) {
    return type.isWide() ? 80 + type.width() / Byte.SIZE : 16;
  }

  /** The number of elements. */
  public static int count(int[] shape, ElementType type) {
    double count = 1;
    for (int size : shape) {
      count *= size;
    }
    if (count * bytesPerElement(type) > MAX_BYTES) {
      throw Halt.limit("a value of shape " + Arrays.toString(shape) + " is over the memory limit");
    }
    return (int) count;
  }

  /** Sizes that a program has computed, as a shape. */
  public static int[] of(long... sizes) {
    int[] shape = new int[sizes.length];
    for (int d = 0; d < shape.length; d++) {
      Halt.defined(sizes[d] >= 0, "has a negative size");
      if (sizes[d] > Integer.MAX_VALUE) {
        throw Halt.limit("a size of " + sizes[d] + " is over the memory limit");
      }
      shape[d] = (int) sizes[d];
    }
    return shape;
  }

  /** The sizes that a type states, with -1 for each {@code ?}. A scalar has none. */
  public static long[] stated(Type type) {
    List<Type.Dimension> all = type instanceof Type.Shaped shaped ? shaped.dimensions() : List.of();
    Halt.supported(
        all.stream().noneMatch(Type.Dimension::scalable), "scalable vectors are not supported");
    return all.stream().mapToLong(Type.Dimension::size).toArray();
  }

  /** The shape of a type, with the given sizes in place of each {@code ?}. */
  public static int[] of(Type type, long... dynamic) {
    long[] sizes = stated(type);
    for (int d = 0, next = 0; d < sizes.length; d++) {
      sizes[d] = sizes[d] < 0 ? dynamic[next++] : sizes[d];
    }
    return of(sizes);
  }

  /** The strides of a row-major layout. */
  public static long[] strides(int[] shape) {
    long[] strides = new long[shape.length];
    long stride = 1;
    for (int d = shape.length - 1; d >= 0; d--) {
      strides[d] = stride;
      stride *= shape[d];
    }
    return strides;
  }

  /** Visits every index of a shape in row-major order. The array is reused between visits. */
  public static void forEach(int[] shape, Consumer<long[]> visit) {
    long[] index = new long[shape.length];
    for (int size : shape) {
      if (size == 0) {
        return;
      }
    }
    for (int d = 0; d >= 0; ) {
      visit.accept(index);
      for (d = shape.length - 1; d >= 0 && ++index[d] == shape[d]; d--) {
        index[d] = 0;
      }
    }
  }
}

package dev.irreduce.reducer.internal.triton.eval;

import dev.irreduce.reducer.internal.eval.Datum;
import dev.irreduce.reducer.internal.eval.ElementType;
import dev.irreduce.reducer.internal.eval.Halt;
import dev.irreduce.reducer.internal.eval.Numbers;
import dev.irreduce.reducer.internal.eval.Shapes;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * A strided tensor in global memory that is read and written a tile at a time. It is the value of a
 * tensor descriptor, and a part of a block pointer.
 *
 * @param strides in elements
 * @param padsWithNan whether a descriptor reads NaN outside the shape, and not zero
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record TiledTensor(long base, long[] shape, long[] strides, boolean padsWithNan) implements Datum {
  /** The hardware that copies tiles needs this alignment, in bytes. */
  private static final int ALIGNMENT = 16;

  /** The addresses of a tile's elements, and which of them lie within the shape. */
  record Tile(Numbers addresses, Numbers mask) {}

  /**
   * Finds a tile. It may leave out leading dimensions of size 1.
   *
   * @param checked the dimensions in which an index outside the shape is masked off
   */
  Tile tile(long[] offsets, int[] tileShape, ElementType type, IntPredicate checked) {
    Halt.supported(offsets.length == shape.length, "the number of indices is not the rank");
    Tile tile =
        new Tile(
            new Numbers(ElementType.INDEX, tileShape), new Numbers(ElementType.BOOL, tileShape));
    int dropped = shape.length - tileShape.length;
    int[] next = {0};
    Shapes.forEach(
        tileShape,
        index -> {
          long element = 0;
          boolean inside = true;
          for (int d = 0; d < shape.length; d++) {
            long position = offsets[d] + (d < dropped ? 0 : index[d - dropped]);
            element += position * strides[d];
            inside &= (position >= 0 && position < shape[d]) || !checked.test(d);
          }
          tile.addresses.setInteger(next[0], base + element * Pointers.size(type));
          tile.mask.setInteger(next[0]++, inside ? 1 : 0);
        });
    return tile;
  }

  /** The same for a descriptor, which checks every dimension and has rules of alignment. */
  Tile describedTile(long[] offsets, int[] tileShape, ElementType type) {
    int size = Pointers.size(type);
    int last = shape.length - 1;
    Halt.defined(
        Arrays.stream(shape).allMatch(each -> each > 0), "has a descriptor of an empty tensor");
    Halt.defined(strides[last] == 1, "has a descriptor whose last stride is not 1");
    Halt.defined(
        base % ALIGNMENT == 0
            && Arrays.stream(strides, 0, last)
                .allMatch(stride -> stride >= 0 && stride * size % ALIGNMENT == 0)
            && offsets[last] * size % ALIGNMENT == 0,
        "has a descriptor whose base, strides or last index are not multiples of 16 bytes");
    Halt.defined(
        tileShape[tileShape.length - 1] * size >= ALIGNMENT,
        "has a tile whose rows are under 16 bytes");
    return tile(offsets, tileShape, type, dimension -> true);
  }
}

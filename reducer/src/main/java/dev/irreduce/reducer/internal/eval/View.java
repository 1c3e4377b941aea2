package dev.irreduce.reducer.internal.eval;

import java.util.Arrays;

/**
 * A strided window on a buffer. It is the value of a memref. Ops on tensors and vectors use it too,
 * so that slicing, transposing and broadcasting are written once. Its arrays must not be changed.
 */
public final class View implements Datum {
  private final Buffer buffer;
  private final long offset;
  private final int[] shape;
  private final long[] strides;

  public View(Buffer buffer, long offset, int[] shape, long[] strides) {
    this.buffer = buffer;
    this.offset = offset;
    this.shape = shape;
    this.strides = strides;
  }

  /** A view of all these numbers. Writing to it changes them. */
  public static View of(Numbers numbers) {
    Buffer buffer = new Buffer(numbers, Buffer.Storage.GLOBAL);
    return new View(buffer, 0, numbers.shape(), Shapes.strides(numbers.shape()));
  }

  public Buffer buffer() {
    return buffer;
  }

  public long offset() {
    return offset;
  }

  public int[] shape() {
    return shape;
  }

  public long[] strides() {
    return strides;
  }

  public ElementType type() {
    return buffer.cells.type();
  }

  /** Whether the index lies within the shape. */
  public boolean contains(long[] index) {
    Halt.supported(index.length == shape.length, "the number of indices is not the rank");
    for (int d = 0; d < shape.length; d++) {
      if (index[d] < 0 || index[d] >= shape[d]) {
        return false;
      }
    }
    return true;
  }

  /** Where an element is in the buffer. The index must be in bounds. */
  public int position(long[] index) {
    if (!contains(index)) {
      throw Halt.undefined(
          "is out of bounds: index "
              + Arrays.toString(index)
              + " of shape "
              + Arrays.toString(shape));
    }
    long position = offset;
    for (int d = 0; d < shape.length; d++) {
      position += index[d] * strides[d];
    }
    Halt.defined(
        position >= 0 && position < buffer.cells.size(), "is out of bounds of the allocation");
    return (int) position;
  }

  public Numbers get(long[] index) {
    return buffer.cells().at(position(index));
  }

  /** Stores one element of the source. */
  public void set(long[] index, Numbers source, int from) {
    Halt.supported(source.type().equals(type()), "the element types differ");
    buffer.writable().set(position(index), source, from);
  }

  /** A copy of the elements. */
  public Numbers read() {
    int[] positions = positions();
    return buffer.cells().gather(shape, at -> positions[at]);
  }

  /** Overwrites the elements, in row-major order. */
  public void write(Numbers source) {
    int[] positions = positions();
    Halt.supported(source.type().equals(type()), "the element types differ");
    Halt.defined(source.size() == positions.length, "has operands whose sizes differ");
    Numbers cells = buffer.writable();
    for (int at = 0; at < positions.length; at++) {
      cells.set(positions[at], source, at);
    }
  }

  private int[] positions() {
    int[] positions = new int[Shapes.count(shape, type())];
    int[] next = {0};
    Shapes.forEach(shape, index -> positions[next[0]++] = position(index));
    return positions;
  }

  /** A part of this view, which must lie within it. */
  public View slice(long[] offsets, long[] sizes, long[] steps) {
    int[] newShape = Shapes.of(sizes);
    long[] newStrides = new long[shape.length];
    long start = offset;
    for (int d = 0; d < shape.length; d++) {
      double last = offsets[d] + (sizes[d] - 1.0) * steps[d];
      if (sizes[d] > 0
          && (Math.min((double) offsets[d], last) < 0
              || Math.max((double) offsets[d], last) >= shape[d])) {
        throw Halt.undefined(
            "is out of bounds: the slice leaves dimension "
                + d
                + " of shape "
                + Arrays.toString(shape));
      }
      start += offsets[d] * strides[d];
      newStrides[d] = steps[d] * strides[d];
    }
    return new View(buffer, start, newShape, newStrides);
  }

  /** The part with the given offsets and shape, and no gaps. */
  public View slice(long[] offsets, int[] part) {
    long[] steps = new long[shape.length];
    Arrays.fill(steps, 1);
    return slice(offsets, Arrays.stream(part).asLongStream().toArray(), steps);
  }

  /** The listed dimensions, in that order. Those that are left out stay at index 0. */
  public View dimensions(int... kept) {
    return new View(
        buffer,
        offset,
        Arrays.stream(kept).map(d -> shape[d]).toArray(),
        Arrays.stream(kept).mapToLong(d -> strides[d]).toArray());
  }

  /** See {@link Numbers#broadcast}. */
  public View broadcast(int[] newShape) {
    long[] newStrides = new long[newShape.length];
    int added = newShape.length - shape.length;
    for (int d = 0; d < shape.length; d++) {
      Halt.supported(shape[d] == 1 || shape[d] == newShape[added + d], "the shapes do not fit");
      newStrides[added + d] = shape[d] == 1 ? 0 : strides[d];
    }
    return new View(buffer, offset, newShape, newStrides);
  }
}

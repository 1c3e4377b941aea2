package dev.irreduce.reducer.internal.eval;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A scalar, vector or tensor, in row-major order. A scalar has no dimensions. Only the op that
 * makes one may write to it, except that a {@link Buffer} keeps its cells in one.
 *
 * <p>Each element has a <em>bound</em>, which says how far a correct run may be from it:
 *
 * <ul>
 *   <li>0: it is exact.
 *   <li>Positive: a float's error bound; see {@link Bounds}.
 *   <li>{@link Bounds#OPEN}: rounding leaves it undetermined. The value is what plain IEEE
 *       arithmetic gives.
 *   <li>Negative: it is poison. The number names the cause; see {@link OpReader#poison}.
 * </ul>
 */
public final class Numbers implements Datum {
  private static final int[] SCALAR = {};

  private final ElementType type;
  private final int[] shape;

  /** An integer with its sign extended, so that true is -1, or the bits of a double. */
  private final long[] words;

  /** The whole values of integers of over 64 bits. Null stands for zero. */
  private final @Nullable BigInteger @Nullable [] wide;

  /** Null while every element is exact. */
  private double @Nullable [] bounds;

  /** Exact zeros. The shape must not change afterwards. */
  public Numbers(ElementType type, int[] shape) {
    this.type = type;
    this.shape = shape;
    words = new long[Shapes.count(shape, type)];
    wide = type.isWide() ? new BigInteger[words.length] : null;
  }

  private Numbers(Numbers shared, int[] shape) {
    this.type = shared.type;
    this.shape = shape;
    words = shared.words;
    wide = shared.wide;
    bounds = shared.bounds;
  }

  /** An exact scalar: an integer cut to the type's width, or the nearest float. */
  public static Numbers of(ElementType type, long value) {
    Numbers scalar = new Numbers(type, SCALAR);
    if (type.isFloat()) {
      scalar.setReal(0, (double) value, 0);
    } else {
      scalar.setInteger(0, value);
    }
    return scalar;
  }

  public static Numbers index(long value) {
    return of(ElementType.INDEX, value);
  }

  /** Elements that are all the given poison. */
  public static Numbers poison(ElementType type, int[] shape, double poison) {
    Numbers all = new Numbers(type, shape);
    all.bounds = new double[all.size()];
    Arrays.fill(all.bounds, poison);
    return all;
  }

  public ElementType type() {
    return type;
  }

  /** The sizes of the dimensions. Do not change the array. */
  public int[] shape() {
    return shape;
  }

  public int size() {
    return words.length;
  }

  @Override
  public long bytes() {
    return (long) size() * Shapes.bytesPerElement(type);
  }

  /** An integer as signed. Of a wide one, this is the low 64 bits. */
  public long integer(int at) {
    return words[at];
  }

  /** An integer of up to 64 bits, extended with zeros. */
  public long unsigned(int at) {
    return type.isWide() ? words[at] : words[at] & (-1L >>> (Long.SIZE - type.width()));
  }

  /** An integer of any width. */
  public BigInteger big(int at, boolean unsigned) {
    BigInteger whole = wide == null ? null : wide[at];
    BigInteger signed = whole == null ? BigInteger.valueOf(words[at]) : whole;
    return unsigned && signed.signum() < 0
        ? signed.add(BigInteger.ONE.shiftLeft(type.width()))
        : signed;
  }

  public boolean isTrue(int at) {
    return words[at] != 0;
  }

  public double real(int at) {
    return Double.longBitsToDouble(words[at]);
  }

  public double bound(int at) {
    return bounds == null ? 0 : bounds[at];
  }

  /** Whether every bound is known to be 0, so that a loop need not look at them. */
  public boolean isExact() {
    return bounds == null;
  }

  /** Sets an integer, cut to the type's width. The bound stays. */
  public void setInteger(int at, long value) {
    if (wide != null) {
      wide[at] = BigInteger.valueOf(value);
    }
    int spare = Math.max(Long.SIZE - type.width(), 0);
    words[at] = value << spare >> spare;
  }

  /** Sets an integer of any width, cut to the type's width. The bound stays. */
  public void setBig(int at, BigInteger value) {
    setInteger(at, value.longValue());
    if (wide != null) {
      BigInteger modulus = BigInteger.ONE.shiftLeft(type.width());
      BigInteger low = value.mod(modulus);
      wide[at] = low.testBit(type.width() - 1) ? low.subtract(modulus) : low;
    }
  }

  /** Sets a float, rounded to the type, and its bound. */
  public void setReal(int at, double value, double bound) {
    words[at] = Double.doubleToRawLongBits(type.floats().round(value));
    setBound(at, Double.isNaN(bound) ? Bounds.OPEN : bound);
  }

  public void setBound(int at, double bound) {
    if (bounds == null && bound != 0) {
      bounds = new double[size()];
    }
    if (bounds != null) {
      bounds[at] = bound;
    }
  }

  /** Copies one element, with its bound, from numbers of the same type. */
  public void set(int at, Numbers source, int from) {
    words[at] = source.words[from];
    if (wide != null) {
      wide[at] = source.big(from, false);
    }
    setBound(at, source.bound(from));
  }

  /** One element, as a scalar. */
  public Numbers at(int position) {
    Numbers scalar = new Numbers(type, SCALAR);
    scalar.set(0, this, position);
    return scalar;
  }

  /** New numbers of the given shape. The function says where in these each element comes from. */
  public Numbers gather(int[] newShape, IntUnaryOperator source) {
    Numbers result = new Numbers(type, newShape);
    for (int at = 0; at < result.size(); at++) {
      result.set(at, this, source.applyAsInt(at));
    }
    return result;
  }

  public Numbers copy() {
    return gather(shape, at -> at);
  }

  /** The same elements in another shape, without copying them. */
  public Numbers reshaped(int... newShape) {
    Halt.defined(Shapes.count(newShape, type) == size(), "changes the number of elements");
    return new Numbers(this, newShape);
  }

  /** Repeats the elements along new leading dimensions, and along those of size 1. */
  public Numbers broadcast(int[] newShape) {
    return size() == 1 ? gather(newShape, at -> 0) : View.of(this).broadcast(newShape).read();
  }
}

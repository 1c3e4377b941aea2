package dev.irreduce.reducer.internal.eval;

import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A binary float format. All of its values are exact as doubles. */
public final class FloatFormat {
  private static final Pattern NAME = Pattern.compile("f\\d+E(\\d+)M([1-9]\\d?)(B11)?(FN|FNUZ)?");
  private static final Map<String, FloatFormat> KNOWN = new HashMap<>();
  private static final int DOUBLE_FRACTION = 52;

  static {
    Map.of(
            "f64",
            "f64E11M52",
            "f32",
            "f32E8M23",
            "tf32",
            "f19E8M10",
            "f16",
            "f16E5M10",
            "bf16",
            "f16E8M7")
        .forEach((name, fields) -> KNOWN.put(name, new FloatFormat(fields)));
    Stream.of(
            "f8E5M2",
            "f8E4M3",
            "f8E3M4",
            "f8E4M3FN",
            "f8E5M2FNUZ",
            "f8E4M3FNUZ",
            "f8E4M3B11FNUZ",
            "f6E2M3FN",
            "f6E3M2FN",
            "f4E2M1FN")
        .forEach(name -> KNOWN.put(name, new FloatFormat(name)));
  }

  /** Which bit patterns are not ordinary numbers. */
  private enum Specials {
    /** The largest exponent holds the infinities and NaNs. */
    IEEE,
    /** There is no infinity, and all ones is NaN. */
    ONES_ARE_NAN,
    /** There is no infinity, and the pattern of -0 is NaN. */
    MINUS_ZERO_IS_NAN,
    NONE
  }

  private final int fraction;
  private final int width;
  private final int minExponent;
  private final Specials specials;
  private final long sign;
  private final long largestBits;
  private final double largest;
  private final double roundoff;
  private final double smallest;

  private FloatFormat(String fields) {
    Matcher name = NAME.matcher(fields);
    Halt.supported(name.matches(), fields);
    int exponent = Integer.parseInt(name.group(1));
    fraction = Integer.parseInt(name.group(2));
    width = 1 + exponent + fraction;
    sign = 1L << (width - 1);
    if (name.group(4) == null) {
      specials = Specials.IEEE;
      largestBits = sign - 1 - (1L << fraction);
    } else if (name.group(4).equals("FNUZ")) {
      specials = Specials.MINUS_ZERO_IS_NAN;
      largestBits = sign - 1;
    } else {
      specials = width < 8 ? Specials.NONE : Specials.ONES_ARE_NAN;
      largestBits = width < 8 ? sign - 1 : sign - 2;
    }
    int bias = (1 << (exponent - 1)) - (specials == Specials.MINUS_ZERO_IS_NAN ? 0 : 1);
    minExponent = 1 - (name.group(3) == null ? bias : 11);
    largest = magnitude(largestBits);
    smallest = magnitude(1);
    roundoff = Math.scalb(1.0, -fraction - 1);
  }

  static FloatFormat named(String name) {
    FloatFormat format = KNOWN.get(name);
    if (format == null) {
      throw Halt.unsupported("the type " + name + " is not supported");
    }
    return format;
  }

  int width() {
    return width;
  }

  /** The unit roundoff u: the largest relative error of one rounding. */
  public double roundoff() {
    return roundoff;
  }

  /** The smallest positive value. */
  public double smallest() {
    return smallest;
  }

  /** The largest finite value. */
  public double largest() {
    return largest;
  }

  /** The nearest value of this format, with ties to even. */
  public double round(double value) {
    if (width == Double.SIZE || Double.isNaN(value)) {
      return value;
    }
    return width == Float.SIZE ? (float) value : round(value, Math::rint);
  }

  /** Rounds in the way that the given function rounds to a whole number. */
  public double round(double value, DoubleUnaryOperator toWhole) {
    int step = Math.max(Math.getExponent(value), minExponent) - fraction;
    double rounded = Math.scalb(toWhole.applyAsDouble(Math.scalb(value, -step)), step);
    if (Math.abs(rounded) > largest) {
      boolean inwards =
          Double.isFinite(value) && Math.abs(toWhole.applyAsDouble(Math.copySign(0.75, value))) < 1;
      if (inwards || specials == Specials.NONE) {
        return Math.copySign(largest, value);
      }
      return specials == Specials.IEEE ? value * Double.POSITIVE_INFINITY : Double.NaN;
    }
    return rounded == 0 && specials == Specials.MINUS_ZERO_IS_NAN ? 0 : rounded;
  }

  /** The value that the low bits encode. */
  public double fromBits(long bits) {
    long rest = bits & (sign - 1);
    boolean negative = (bits & sign) != 0;
    if (rest > largestBits) {
      long payload = rest << (Long.SIZE - fraction) >>> (Long.SIZE - DOUBLE_FRACTION);
      return Double.longBitsToDouble((negative ? 0xfffL : 0x7ffL) << DOUBLE_FRACTION | payload);
    } else if (negative && rest == 0 && specials == Specials.MINUS_ZERO_IS_NAN) {
      return Double.NaN;
    }
    return negative ? -magnitude(rest) : magnitude(rest);
  }

  /** The encoding of a value of this format. */
  public long toBits(double value) {
    long raw = Double.doubleToRawLongBits(value);
    long signBit = raw < 0 ? sign : 0;
    if (Double.isFinite(value)) {
      int exponent = Math.max(Math.getExponent(value), minExponent);
      long digits = (long) Math.scalb(Math.abs(value), fraction - exponent);
      return signBit | (((long) (exponent - minExponent) << fraction) + digits);
    } else if (specials != Specials.IEEE) {
      return specials == Specials.MINUS_ZERO_IS_NAN ? sign : signBit | (sign - 1);
    }
    long payload = raw << (Long.SIZE - DOUBLE_FRACTION) >>> (Long.SIZE - fraction);
    return signBit | (largestBits + 1) | (Double.isNaN(value) ? Math.max(payload, 1) : 0);
  }

  private double magnitude(long bits) {
    int above = Math.max((int) (bits >> fraction) - 1, 0);
    return Math.scalb((double) (bits - ((long) above << fraction)), minExponent + above - fraction);
  }
}

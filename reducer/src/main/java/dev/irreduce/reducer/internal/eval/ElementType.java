package dev.irreduce.reducer.internal.eval;

import dev.irreduce.parser.Type;
import org.jspecify.annotations.Nullable;

/**
 * The type of one number: an integer of any width, {@code index}, or a float.
 *
 * @param format how a float is encoded; null for an integer
 */
public record ElementType(Type type, int width, @Nullable FloatFormat format) {
  public static final ElementType INDEX = of(new Type.IndexType());
  public static final ElementType BOOL = integer(1);
  public static final ElementType F32 = of(new Type.FloatType("f32", 32));
  public static final ElementType F64 = of(new Type.FloatType("f64", 64));

  /** Wider integers would let one op run for minutes, where no limit could stop it. */
  private static final int MAX_WIDTH = 1 << 16;

  public static ElementType integer(int width) {
    return of(new Type.IntegerType("i", width));
  }

  /** The type itself if it is a scalar, and else the type of its elements. */
  public static ElementType of(Type type) {
    Type scalar = type instanceof Type.Shaped shaped ? shaped.element() : type;
    if (scalar instanceof Type.IntegerType integer
        && integer.width() > 0
        && integer.width() <= MAX_WIDTH) {
      return new ElementType(scalar, integer.width(), null);
    } else if (scalar instanceof Type.FloatType floating) {
      FloatFormat format = FloatFormat.named(floating.name());
      return new ElementType(scalar, format.width(), format);
    } else if (scalar instanceof Type.IndexType) {
      return new ElementType(scalar, Long.SIZE, null);
    }
    throw Halt.unsupported("the type " + type.text() + " is not supported");
  }

  public boolean isFloat() {
    return format != null;
  }

  /** Whether it is an integer that does not fit a {@code long}. */
  public boolean isWide() {
    return width > Long.SIZE;
  }

  /** Whether its values are shown without a sign, as those of {@code i1} and {@code ui8} are. */
  public boolean isUnsigned() {
    return width == 1 || (type instanceof Type.IntegerType named && named.prefix().equals("ui"));
  }

  /** The format of a type that must be a float. */
  public FloatFormat floats() {
    if (format == null) {
      throw Halt.unsupported("it needs floats, not " + type.text());
    }
    return format;
  }
}

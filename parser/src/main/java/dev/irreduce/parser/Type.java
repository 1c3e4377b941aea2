package dev.irreduce.parser;

import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.typed.TypedReader;
import java.util.List;
import java.util.Optional;

/**
 * A type, as an immutable value. As in MLIR, a type can stand wherever an attribute can.
 *
 * @since 0.2.0
 */
public sealed interface Type extends Attribute {
  /** Reads a type. Text that is not one gives an {@link Opaque}. */
  static Type parse(String text) {
    return TypedReader.type(Source.encode(text)).value();
  }

  /** {@code i32}, {@code si8} or {@code ui64}. The prefix is "i", "si" or "ui". */
  record IntegerType(String prefix, int width) implements Type {}

  /** {@code f32}, {@code bf16}, {@code f8E5M2} and so on. The width is the number in the name. */
  record FloatType(String name, int width) implements Type {}

  /** {@code index}. */
  record IndexType() implements Type {}

  /** {@code complex<f32>}. */
  record ComplexType(Type element) implements Type {}

  /** {@code tuple<i32, f32>}. */
  record TupleType(List<Type> members) implements Type {
    /** Copies the list. */
    public TupleType {
      members = List.copyOf(members);
    }
  }

  /** {@code (i32, i32) -> f32}. */
  record FunctionType(List<Type> inputs, List<Type> results) implements Type {
    /** Copies the lists. */
    public FunctionType {
      inputs = List.copyOf(inputs);
      results = List.copyOf(results);
    }
  }

  /** {@code memref<4x?xf32, #layout, 1>}. A tensor's encoding is its layout. */
  record Shaped(
      Container container,
      List<Dimension> dimensions,
      Type element,
      Optional<Attribute> layout,
      Optional<Attribute> memorySpace)
      implements Type {
    /** Copies the list. */
    public Shaped {
      dimensions = List.copyOf(dimensions);
    }
  }

  /** The built-in types that have a shape. */
  enum Container {
    /** {@code tensor}. */
    TENSOR,
    /** {@code vector}. */
    VECTOR,
    /** {@code memref}. */
    MEMREF
  }

  /** One entry of a shape: {@code 4}, {@code ?}, {@code *}, or the scalable {@code [4]}. */
  record Dimension(long size, boolean scalable) {
    /** {@code ?}: the size is known only at run time. */
    public static final Dimension DYNAMIC = new Dimension(-1, false);

    /** {@code *}: not even the number of dimensions is known. */
    public static final Dimension UNRANKED = new Dimension(-2, false);
  }

  /** {@code !name}, which the file defines. The name includes the {@code !}. */
  record TypeAlias(String name) implements Type {}

  /**
   * Any other type with a name, such as {@code !fir.array<?xf32>} or {@code none}. The name
   * includes the {@code !} if the text has one.
   */
  record DialectType(String name, List<Dimension> dimensions, List<Attribute> parameters)
      implements Type {
    /** Copies the lists. */
    public DialectType {
      dimensions = List.copyOf(dimensions);
      parameters = List.copyOf(parameters);
    }
  }

  /**
   * Text in place of a type or attribute that is malformed, nested too deeply, or in a dialect's
   * own syntax. {@link Located#all} still finds the types in it.
   */
  record Opaque(String spelling) implements Type {}
}

package dev.irreduce.parser;

import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.parser.internal.typed.TypedReader;
import java.nio.CharBuffer;
import java.util.List;
import java.util.Optional;

/**
 * An attribute, as an immutable value. Aliases are not resolved. Strings and names are kept as the
 * text spells them between the quotes, so escapes such as {@code \0A} stay.
 *
 * @since 0.2.0
 */
public sealed interface Attribute
    permits Type,
        Literal,
        Attribute.Typed,
        Attribute.Quoted,
        Attribute.Unit,
        Attribute.Keyword,
        Attribute.Keyed,
        Attribute.Array,
        Attribute.DenseArray,
        Attribute.Dictionary,
        Attribute.Dense,
        Attribute.SymbolRef,
        Attribute.AffineMap,
        Attribute.IntegerSet,
        Attribute.Location,
        Attribute.AttributeAlias,
        Attribute.DialectAttribute {
  /** Reads an attribute. Text that is not one gives a {@link Type.Opaque}. */
  static Attribute parse(String text) {
    return TypedReader.attribute(Source.encode(text)).value();
  }

  /** This value in MLIR's syntax. */
  default String text() {
    return TypedWriter.write(this);
  }

  /** A value with its type, such as {@code 1 : i32} or {@code dense<0> : tensor<4xi8>}. */
  record Typed(Attribute value, Type type) implements Attribute {}

  /** A string. */
  record Quoted(String contents) implements Attribute {}

  /** {@code unit}, which is also the value of a dictionary's key that stands alone. */
  record Unit() implements Attribute {}

  /** A bare word, such as {@code fast} in {@code #arith.fastmath<fast>}. */
  record Keyword(String word) implements Attribute {}

  /** {@code key = value}, in a dictionary or among a dialect's parameters. */
  record Keyed(String key, Attribute value) implements Attribute {}

  /** {@code [1, "two"]}. */
  record Array(List<Attribute> items) implements Attribute {
    /** Copies the list. */
    public Array {
      items = List.copyOf(items);
    }
  }

  /** {@code array<i32: 1, 2>}. */
  record DenseArray(Type element, List<Literal> items) implements Attribute {
    /** Copies the list. */
    public DenseArray {
      items = List.copyOf(items);
    }
  }

  /** <code>{key = 1, flag}</code>. */
  record Dictionary(List<Keyed> entries) implements Attribute {
    /** Copies the list. */
    public Dictionary {
      entries = List.copyOf(entries);
    }
  }

  /** {@code dense<body>}. The body can be huge, so only {@link Literal#elements} reads it. */
  record Dense(CharSequence body) implements Attribute {
    /** Wraps the body, which must not change, so that equal text gives equal values. */
    public Dense {
      body = CharBuffer.wrap(body);
    }

    /** Whether the body is a list or a string, and so fits only one shape. */
    public boolean listsElements() {
      return !body.isEmpty() && (body.charAt(0) == '[' || body.charAt(0) == '"');
    }
  }

  /** {@code @outer::@inner}. The names have no {@code @}. */
  record SymbolRef(List<String> path) implements Attribute {
    /** Copies the list. */
    public SymbolRef {
      path = List.copyOf(path);
    }
  }

  /** {@code affine_map<(d0)[s0] -> (d0 + s0)>}. */
  record AffineMap(Affine.Variables variables, List<Affine> results) implements Attribute {
    /** Copies the list. */
    public AffineMap {
      results = List.copyOf(results);
    }
  }

  /** {@code affine_set<(d0) : (d0 >= 0)>}. */
  record IntegerSet(Affine.Variables variables, List<Affine> constraints) implements Attribute {
    /** Copies the list. */
    public IntegerSet {
      constraints = List.copyOf(constraints);
    }
  }

  /** {@code loc(place)}. */
  record Location(Place place) implements Attribute {}

  /** {@code #name}, which the file defines. The name includes the {@code #}. */
  record AttributeAlias(String name) implements Attribute, Place {}

  /**
   * Any other attribute with a name, such as {@code #gpu.address_space<global>} or {@code
   * strided<[1]>}. The name includes the {@code #} if the text has one.
   */
  record DialectAttribute(String name, List<Attribute> parameters) implements Attribute {
    /** Copies the list. */
    public DialectAttribute {
      parameters = List.copyOf(parameters);
    }
  }

  /** What a {@link Location} points to. */
  sealed interface Place {}

  /** {@code unknown}. */
  record UnknownPlace() implements Place {}

  /** {@code "file":1:2 to 3:4}. A place that is no range ends where it starts. */
  record FilePlace(String file, int line, int column, int endLine, int endColumn)
      implements Place {}

  /** {@code "name"(place)}. */
  record NamedPlace(String name, Optional<Place> place) implements Place {}

  /** {@code callsite(callee at caller)}. */
  record CallSite(Place callee, Place caller) implements Place {}

  /** {@code fused<metadata>[first, second]}. */
  record FusedPlace(Optional<Attribute> metadata, List<Place> places) implements Place {
    /** Copies the list. */
    public FusedPlace {
      places = List.copyOf(places);
    }
  }
}

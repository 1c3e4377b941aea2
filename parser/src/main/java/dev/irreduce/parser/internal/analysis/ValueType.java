package dev.irreduce.parser.internal.analysis;

import dev.irreduce.parser.Type;
import dev.irreduce.parser.internal.typed.TypedReader;
import org.jspecify.annotations.Nullable;

/**
 * A value's type.
 *
 * @param text as the file spells it
 * @param key without aliases and white space, for comparing
 * @param certain false if it is a guess
 */
public record ValueType(String text, String key, boolean certain) {
  public boolean sameAs(@Nullable ValueType other) {
    return other != null && key.equals(other.key);
  }

  /** The type as a value, without aliases. */
  public Type parsed() {
    return TypedReader.type(key).value();
  }
}

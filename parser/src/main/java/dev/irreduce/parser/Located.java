package dev.irreduce.parser;

import java.util.List;
import java.util.stream.Stream;

/**
 * A value and where the text spells it. To edit one part and leave every other byte alone, pass the
 * part's span to {@link Change#replace(Span, String)}.
 *
 * @param <T> the kind of value
 * @param value what the text means
 * @param span its bytes
 * @param parts the types, attributes and dimensions directly in it, in the order of the text
 * @since 0.2.0
 */
public record Located<T>(T value, Span span, List<Located<?>> parts) {
  /** Copies the list. */
  public Located {
    parts = List.copyOf(parts);
  }

  /** This value, if it is of the given class. */
  public <U> Stream<Located<U>> as(Class<U> kind) {
    return kind.isInstance(value)
        ? Stream.of(new Located<>(kind.cast(value), span, parts))
        : Stream.empty();
  }

  /** The values of the given class in this one, at any depth. This one may be the first. */
  public <U> Stream<Located<U>> all(Class<U> kind) {
    return Stream.concat(as(kind), parts.stream().flatMap(part -> part.all(kind)));
  }
}

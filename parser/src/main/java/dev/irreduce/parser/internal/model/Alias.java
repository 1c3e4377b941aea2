package dev.irreduce.parser.internal.model;

import dev.irreduce.parser.internal.syntax.Range;
import org.eclipse.collections.api.list.primitive.IntList;

/**
 * A top-level {@code #name = ...} or {@code !name = ...}.
 *
 * @param name with its sigil
 * @param range the tokens of the whole definition
 * @param uses the tokens that refer to it
 */
public record Alias(String name, Range range, IntList uses) {
  /** The tokens after the equals sign. */
  public Range value() {
    return new Range(range.from() + 2, range.to());
  }
}

package dev.irreduce.parser;

import java.util.List;
import java.util.Optional;

/** An SSA value: a result of an op, or an argument. */
public interface Value {
  /** How a use spells it, such as {@code %sum} or {@code %pair#1}. */
  String name();

  /** The type as the file spells it; empty unless the text or the facts make it certain. */
  Optional<String> type();

  /**
   * The same type as {@link #type}, as a value, with aliases replaced by what they stand for.
   *
   * @since 0.2.0
   */
  Optional<Type> parsedType();

  /** The op that has it as a result; empty for an argument. */
  Optional<Op> producer();

  /** The ops that use it, once for each use. */
  List<Op> users();
}

package dev.irreduce.parser;

import dev.irreduce.parser.internal.facts.FactTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/**
 * What is known about dialects. Any IR parses and reduces without facts, and better with them. A
 * set of facts never changes. Only this library implements the interface.
 */
public interface Facts {
  /** The facts that ship with the library. */
  static Facts bundled() {
    return FactTable.bundled();
  }

  /** Knows the keywords of MLIR's syntax and nothing about any op. */
  static Facts none() {
    return FactTable.none();
  }

  /**
   * These facts and those of a text, which win where they differ.
   *
   * @param name what to call the text in an error
   * @throws ParseException if the text is malformed
   */
  Facts plus(String name, String text);

  /** These facts and those of a file, which win where they differ. */
  Facts plus(Path file) throws IOException;

  /**
   * The traits of ops with this name, as a facts file spells them: "pure", "terminator" and so on.
   *
   * @since 0.2.0
   */
  Set<String> traits(String op);

  /**
   * The settings of ops with this name, as a facts file spells them, such as "result" to "first".
   *
   * @since 0.2.0
   */
  Map<String, String> settings(String op);

  /**
   * All these facts as one facts file. Adding it to {@link #none} gives the same facts.
   *
   * @since 0.2.0
   */
  String text();
}

package dev.irreduce.parser;

import static java.util.Objects.requireNonNull;

import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.facts.FactsReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** What is known about dialects. Any IR parses and reduces without facts, and better with them. */
public final class Facts {
  private static final Facts NONE =
      new Facts(FactsReader.read(FactTable.EMPTY, List.of(resource("syntax"))));
  private static final Facts BUNDLED =
      new Facts(
          FactsReader.read(
              NONE.table,
              resource("index")
                  .text()
                  .lines()
                  .filter(line -> !line.startsWith("#"))
                  .map(Facts::resource)
                  .toList()));

  private final FactTable table;

  private Facts(FactTable table) {
    this.table = table;
  }

  /** The facts that ship with the library. */
  public static Facts bundled() {
    return BUNDLED;
  }

  /** Knows the keywords of MLIR's syntax and nothing about any op. */
  public static Facts none() {
    return NONE;
  }

  /**
   * These facts and those of a file, which win where they differ.
   *
   * @throws ParseException if the file is malformed
   */
  public Facts plus(Source file) {
    return new Facts(FactsReader.read(table, List.of(file)));
  }

  public FactTable table() {
    return table;
  }

  private static Source resource(String name) {
    String path = "facts/" + name + ".facts";
    try (InputStream in = requireNonNull(Facts.class.getResourceAsStream(path), path)) {
      return Source.of(path, in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

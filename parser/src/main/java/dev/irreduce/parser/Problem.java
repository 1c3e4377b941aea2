package dev.irreduce.parser;

import java.io.Serializable;

/**
 * A fault in a file.
 *
 * @param file the name of the file
 * @param line counted from 1
 * @param column counted in bytes from 1, as MLIR does
 * @param message the cause
 * @param excerpt the faulty line, and below it a caret
 */
public record Problem(String file, int line, int column, String message, String excerpt)
    implements Serializable {
  @Override
  public String toString() {
    return file + ":" + line + ":" + column + ": " + message + "\n" + excerpt;
  }
}

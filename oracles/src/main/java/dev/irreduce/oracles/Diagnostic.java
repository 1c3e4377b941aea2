package dev.irreduce.oracles;

/**
 * An error that a tool printed.
 *
 * @param file as printed; the candidate's own file, or a source file that a location names
 * @param line counted from 1
 * @param column counted from 1
 * @param message the text after {@code error:}
 */
public record Diagnostic(String file, int line, int column, String message) {}

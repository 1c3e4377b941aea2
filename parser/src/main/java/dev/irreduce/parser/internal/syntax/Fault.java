package dev.irreduce.parser.internal.syntax;

/** Something wrong with the text, at a byte offset. */
public record Fault(int offset, String message) {}

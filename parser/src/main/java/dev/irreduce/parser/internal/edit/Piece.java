package dev.irreduce.parser.internal.edit;

import dev.irreduce.parser.Span;

/** A part of the text that a splice puts in. */
public sealed interface Piece {
  /** New text, one byte per character. */
  record Text(String text) implements Piece {}

  /** A part of the file, with the changes that lie inside it applied. */
  record Copy(Span span) implements Piece {}
}

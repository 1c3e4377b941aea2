package dev.irreduce.reducer.internal.diff;

import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.reducer.Diff.Finding.Severity;
import dev.irreduce.reducer.Diff.Finding.Status;
import org.jspecify.annotations.Nullable;

/**
 * A place where the two programs differ. Ops that only use a changed value are not listed.
 *
 * @param reference the op in the reference; null if only the generated program has one
 * @param detail what changed, if the ops' text does not show it
 */
record Difference(
    Kind kind,
    Status status,
    Severity severity,
    @Nullable Op reference,
    @Nullable Op generated,
    String detail) {
  /** What changed, with the words and the advice for the report. */
  enum Kind {
    TEXT("attribute or type", "Restore the reference's attributes and types"),
    CONSTANT("changed constant", "Restore the constant"),
    ARGUMENT("constant turned into a runtime argument", "Make it a compile-time constant again"),
    SWAPPED("swapped operands", "Restore the order of the operands"),
    OPERAND("other operand", "Use the value that the reference uses"),
    ADDRESS("other address", "Scale the index to suit the view"),
    REPLACED("other op", "Use the reference's op"),
    MISSING("missing op", "Restore the op"),
    EXTRA("extra op", "Remove the op"),
    MOVED("moved op", "Restore the order of loads, stores and other effects"),
    BRANCH("other control flow", "Restore the branch and its target's arguments"),
    SHARING("shared or repeated op", "None"),
    RENAMED("renamed symbol", "None");

    final String words;
    final String action;

    Kind(String words, String action) {
      this.words = words;
      this.action = action;
    }
  }
}

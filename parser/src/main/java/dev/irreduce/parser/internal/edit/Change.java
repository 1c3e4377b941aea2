package dev.irreduce.parser.internal.edit;

import dev.irreduce.parser.Span;
import dev.irreduce.parser.internal.model.Block;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Use;
import dev.irreduce.parser.internal.model.Value;
import dev.irreduce.parser.internal.syntax.Slot;
import java.util.List;

/** One elementary change to a program. {@link Rewriter} applies any number at once. */
public sealed interface Change {
  /** Removes an op with its regions. */
  record EraseOp(Op op) implements Change {}

  /** Removes a block with its label. */
  record EraseBlock(Block block) implements Change {}

  /** Makes every use of a value read another. */
  record ReplaceUses(Value old, Value replacement) implements Change {}

  /** Makes one use read another value. */
  record ReplaceUse(Use use, Value replacement) implements Change {}

  /** Makes the remaining uses of a value, if any, read a new one. */
  record Substitute(Value old, StandIn standIn) implements Change {}

  /** Gives a value, or its whole result group, another name; a fresh one if it is empty. */
  record Rename(Value value, String name) implements Change {}

  /** Removes an operand with its type. */
  record DropUse(Use use) implements Change {}

  /** Removes a result or a region argument with its type. */
  record DropValue(Value value) implements Change {}

  /** Removes an item from a list. */
  record DropItem(Slot slot) implements Change {}

  /** Replaces bytes with new text and with copies of other parts of the file. */
  record Splice(Span span, List<Piece> pieces) implements Change {}

  /** Replaces bytes with text that may define their values anew, which only parsing can tell. */
  record Overwrite(Span span, String text) implements Change {}

  static Splice replace(Span span, String text) {
    return new Splice(span, List.of(new Piece.Text(text)));
  }

  static Splice delete(Span span) {
    return new Splice(span, List.of());
  }
}

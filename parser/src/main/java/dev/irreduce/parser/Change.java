package dev.irreduce.parser;

import dev.irreduce.parser.internal.view.ChangeView;

/** One elementary change, as data. {@link Program#apply} makes any number at once. */
public interface Change {
  /** Removes an op with its regions. Uses of its results need a change of their own. */
  static Change erase(Op op) {
    return ChangeView.erase(op);
  }

  /** Makes every use of a value read another. */
  static Change replaceUses(Value old, Value replacement) {
    return ChangeView.replaceUses(old, replacement);
  }

  /**
   * Makes the remaining uses of a value read the result of a new op.
   *
   * @param definition that op without its result, such as {@code arith.constant 0 : i32}
   */
  static Change substitute(Value old, String definition) {
    return ChangeView.substitute(old, definition);
  }

  /** Puts text in place of an op's. */
  static Change replace(Op op, String text) {
    return ChangeView.replace(op, text);
  }

  /** Puts text in place of some bytes; for an empty span, inserts it. */
  static Change replace(Span span, String text) {
    return ChangeView.replace(span, text);
  }
}

package dev.irreduce.parser.internal.facts;

/** A yes-or-no fact about an op. docs/facts.md describes each for users. */
public enum Trait {
  /** Has no effect beyond those of the ops in its regions. */
  PURE,
  /** Reads memory and has no other effect. */
  READS,
  /** Returns fresh memory whose contents are undefined. */
  ALLOCATES,
  /** Writes memory or drives a wire. */
  STORE,
  /** Orders other effects, so that removing it may cause a race or a deadlock. */
  BARRIER,
  /** Has effects of some other kind; cancels a dialect-wide {@code pure}. */
  EFFECTS,
  /** Is defined for all values of its operands, except those that are named as sensitive. */
  TOTAL,
  /** Is defined for all values of its operands, except those that have an address type. */
  INDEXES,
  /** May be undefined for some values of its operands; cancels a dialect-wide {@code total}. */
  PARTIAL,
  /** Gives a value that must not be used. */
  POISON,
  /** Starts a copy that continues while later ops run. */
  ASYNC,
  /** Returns its operand's elements, distributed differently over threads. */
  RELAYOUT,
  CONSTANT,
  TERMINATOR,
  /** A terminator that custom syntax may leave out when it has no operands. */
  IMPLICIT,
  /** Does not end a block. That goes without saying for an op with other stated facts. */
  ORDINARY,
  /** Ends a function. */
  RETURN,
  /** Defines the first symbol that it names. */
  SYMBOL,
  FUNCTION,
  /** A function that a device may launch. If nothing calls it, it must not gain results. */
  KERNEL,
  /** Passes its last operands to the function it names, and gives that one's results. */
  CALL,
  /** A call that has one result for each argument of its callee. */
  PORTS,
  /** Holds symbols and needs no terminator. */
  MODULE,
  /** Refers to one of the symbols inside it by a string. */
  NAMES_SYMBOL,
  /** Its regions cannot see outer values. */
  ISOLATED,
  /** Its regions should not use outer values, though its verifier may allow that. */
  CLOSED,
  /** Its regions may use values before their definitions. */
  GRAPH,
  /**
   * The verifier prescribes its regions' contents, so edits keep or remove them only as a whole.
   */
  WHOLE,
  /** Holds exactly one op: another wrapper, or one that lives only inside certain ops. */
  WRAPPER,
  /** Cancels a dialect-wide {@code whole}. */
  LOOSE,
  /** Its operands become the arguments of those regions that have any, which see nothing else. */
  CAPTURES,
  /** A counted loop whose first operands are the lower bound, upper bound and step. */
  LOOP,
  /** Passes values from its first region to its second and back. */
  WHILE,
  /** Runs its first region if its first operand is true, otherwise its second. */
  CONDITIONAL,
  /** Runs its region again and again, in some other way than a loop or a while. */
  REPEATS,
  /** Gives its second operand if its first is true, otherwise its third. */
  SELECT,
  /** With a constant second operand, its result stays in range whatever the first is. */
  BOUNDS,
  /** Works on scalars as it does on tensors and vectors of them. */
  ELEMENTWISE,
  /** Takes any number of operands. */
  VARIADIC
}

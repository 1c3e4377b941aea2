package dev.irreduce.parser.internal.facts;

/** A fact about an op that has a value. docs/facts.md describes each for users. */
public enum Setting {
  /** A {@link TypeRule} for the results. */
  RESULT,
  /** A {@link TypeRule} for loop variables that the header declares without a type. */
  INDUCTION,
  /** The dialect whose prefix ops in its regions may omit. */
  DEFAULT_DIALECT,
  /** For a function: how to spell the op that returns from it. */
  RETURNS,
  /** For a function: the words before the symbol in a declaration, joined by commas. */
  DECLARATION,
  /** A template for the custom form of a generic op; set by a {@code syntax} statement. */
  SYNTAX,
  /** For a branch: the unconditional branch of its dialect. */
  JUMP,
  /** For a function: a pattern for types that must not become its arguments. */
  NO_ARGUMENT,
  /** For a function: a word that stands before each argument. */
  ARGUMENT_PREFIX,
  /** Operands, such as a divisor, whose value decides whether the op's meaning is defined. */
  SENSITIVE,
  /** Keywords or attributes, such as {@code volatile}, with which the op counts as a barrier. */
  BARRIER_IF,
  /** The operand that switches lanes off. It and all after it may be left out. */
  MASK,
  /** The operand that a masked load gives in lanes that are off. */
  OTHERWISE,
  /** For a store: the operand that it writes. */
  STORED,
  /** An attribute that has one entry for each operand. */
  PER_OPERAND,
  /** The ops of which one must be directly around it. */
  INSIDE,
  /** Attributes without which the op never verifies. */
  REQUIRES
}

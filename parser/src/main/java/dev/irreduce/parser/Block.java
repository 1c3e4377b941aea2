package dev.irreduce.parser;

import java.util.List;
import java.util.Optional;

/** A run of ops, with the arguments that its label or its op's header declares. */
public interface Block {
  /** The label with its caret, if it has one. */
  Optional<String> label();

  /** Its arguments. */
  List<Value> arguments();

  /** The ops directly in it. */
  List<Op> ops();
}

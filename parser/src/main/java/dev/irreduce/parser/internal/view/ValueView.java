package dev.irreduce.parser.internal.view;

import dev.irreduce.parser.Op;
import dev.irreduce.parser.Type;
import dev.irreduce.parser.Value;
import java.util.List;
import java.util.Optional;

/** A value of the model, seen through the public interface. */
record ValueView(ProgramView program, dev.irreduce.parser.internal.model.Value node)
    implements Value {
  @Override
  public String name() {
    return node.name();
  }

  @Override
  public Optional<String> type() {
    return program.typeOf(node, false);
  }

  @Override
  public Optional<Type> parsedType() {
    return program.typeOf(node, true).map(Type::parse);
  }

  @Override
  public Optional<Op> producer() {
    return Optional.ofNullable(node.producer()).map(program::of);
  }

  @Override
  public List<Op> users() {
    return Views.list(node.uses(), use -> program.of(use.op()));
  }

  @Override
  public String toString() {
    return name();
  }
}

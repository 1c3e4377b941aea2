package dev.irreduce.parser.internal.view;

import dev.irreduce.parser.Block;
import dev.irreduce.parser.Op;
import dev.irreduce.parser.Value;
import java.util.List;
import java.util.Optional;

/** A block of the model, seen through the public interface. */
record BlockView(ProgramView program, dev.irreduce.parser.internal.model.Block node)
    implements Block {
  @Override
  public Optional<String> label() {
    return node.label();
  }

  @Override
  public List<Value> arguments() {
    return Views.list(node.arguments(), program::of);
  }

  @Override
  public List<Op> ops() {
    return Views.list(node.ops(), program::of);
  }

  @Override
  public String toString() {
    return label().orElse("the entry block");
  }
}

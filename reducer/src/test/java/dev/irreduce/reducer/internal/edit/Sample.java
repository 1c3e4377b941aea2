package dev.irreduce.reducer.internal.edit;

import dev.irreduce.oracles.Tag;
import dev.irreduce.parser.internal.edit.Change;
import dev.irreduce.parser.internal.edit.Rewriter;
import dev.irreduce.parser.internal.model.Op;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.model.Value;
import java.util.EnumSet;
import java.util.List;

/** A program for tests, whose ops and values can be found by their text. */
record Sample(Program program) {
  static Sample of(String text) {
    return new Sample(Program.parse("a.mlir", text));
  }

  EditPolicy policy() {
    return new EditPolicy(program, EnumSet.allOf(Tag.class), false);
  }

  /** The op whose text starts like this. */
  Op op(String start) {
    return program.ops().stream()
        .filter(op -> program.tokens().text(op.span()).startsWith(start))
        .findFirst()
        .orElseThrow();
  }

  Value value(String name) {
    return program.values().stream()
        .filter(value -> value.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  Program with(Change... changes) {
    return Rewriter.apply(program, List.of(changes)).orElseThrow();
  }
}

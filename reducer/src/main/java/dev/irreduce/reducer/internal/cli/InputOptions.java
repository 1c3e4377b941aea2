package dev.irreduce.reducer.internal.cli;

import dev.irreduce.parser.Facts;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a file. */
final class InputOptions {
  @Option(
      names = "--as-is",
      description = "Take the file byte for byte: convert nothing and skip no log lines.")
  boolean asIs;

  /** Bytecode is printed by {@code opt}, or else by a {@code command} that is an opt tool. */
  Intake intake(
      @Nullable String opt, @Nullable List<String> command, Facts facts, Consumer<String> notes) {
    return new Intake(asIs, new Bytecode(opt, command), facts, notes, UnaryOperator.identity());
  }
}

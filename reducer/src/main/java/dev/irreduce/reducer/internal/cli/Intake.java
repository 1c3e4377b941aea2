package dev.irreduce.reducer.internal.cli;

import dev.irreduce.parser.Facts;
import dev.irreduce.parser.Problem;
import dev.irreduce.parser.Source;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Turns a file as people have it into MLIR text, as docs/inputs.md describes.
 *
 * @param asIs whether to take the bytes as they are
 * @param notes is told of each change
 */
record Intake(boolean asIs, Bytecode bytecode, Facts facts, Consumer<String> notes) {
  /**
   * The text to parse.
   *
   * @param lackOfIr set if that text is only a log or prose, even if its words can be read as ops
   */
  record Text(Source source, Optional<Problem> lackOfIr) {}

  Text accept(Source file) throws IOException, InterruptedException {
    Text text = asIs ? new Text(file, Optional.empty()) : convert(file);
    Limits.requireDepth(text.source());
    return text;
  }

  private Text convert(Source file) throws IOException, InterruptedException {
    Consumer<String> named = note -> notes.accept(file.name() + ": " + note);
    if (file.raw().isEmpty()) {
      named.accept("is empty");
    }
    if (Bytecode.isIn(file)) {
      return new Text(bytecode.print(file, named), Optional.empty());
    }
    Surroundings surroundings =
        new Surroundings(Spacing.plain(Encodings.toUtf8(file, named), named), facts.table());
    return new Text(surroundings.ir(named), surroundings.lackOfIr());
  }
}

package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.Problem;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Source;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Turns a file as people have it into MLIR text, as docs/inputs.md describes.
 *
 * @param asIs whether to take the bytes as they are
 * @param notes is told of each change
 * @param picker takes the wanted part out of a text before other lines are skipped
 */
public record Intake(
    boolean asIs,
    Bytecode bytecode,
    FactTable facts,
    Consumer<String> notes,
    UnaryOperator<Source> picker) {
  /**
   * The text to parse.
   *
   * @param lackOfIr set if that text is only a log or prose, even if its words can be read as ops
   */
  public record Text(Source source, Optional<Problem> lackOfIr) {}

  public Intake picking(UnaryOperator<Source> other) {
    return new Intake(asIs, bytecode, facts, notes, other);
  }

  /** Any text file as UTF-8, with plain spaces. */
  public static Source readable(Source file, Consumer<String> notes) {
    return Spacing.plain(Encodings.toUtf8(file, notes), notes);
  }

  public Text accept(Source file) throws IOException, InterruptedException {
    Text text = asIs ? new Text(picker.apply(file), Optional.empty()) : convert(file);
    InputLimits.requireDepth(text.source());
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
    Surroundings surroundings = new Surroundings(picker.apply(readable(file, named)), facts);
    return new Text(surroundings.ir(named), surroundings.lackOfIr());
  }
}

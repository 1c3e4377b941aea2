package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.Problem;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.syntax.Source;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Turns a file into MLIR text: it decodes the bytes or prints the bytecode, repairs the spacing,
 * removes a prefix from the lines, and skips what is not IR. docs/inputs.md lists the forms.
 *
 * @param asIs whether to take the bytes as they are
 * @param notes receives a remark about each change
 * @param picker takes one section out of a dump log; it runs before log lines are skipped
 */
public record InputConverter(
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

  public InputConverter picking(UnaryOperator<Source> other) {
    return new InputConverter(asIs, bytecode, facts, notes, other);
  }

  /** Converts any text file to UTF-8 with plain spaces. */
  public static Source readable(Source file, Consumer<String> notes) {
    OtherFormats.requireText(file);
    return Spacing.plain(Encodings.toUtf8(file, notes), notes);
  }

  /** Converts a file that may be a log, so that its lines are as the compiler printed them. */
  static Source asPrinted(Source file, FactTable facts, Consumer<String> notes) {
    Source text = Spacing.withoutMarkup(readable(file, notes), notes);
    text = WrappedLines.joined(text, facts, notes);
    text = QuotedIr.unquoted(text, facts, notes);
    return LinePrefix.removed(text, facts, notes);
  }

  /** Converts a file, and refuses it if it is nested too deeply. */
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
    IrFinder finder = new IrFinder(picker.apply(asPrinted(file, facts, named)), facts);
    return new Text(finder.ir(named), finder.lackOfIr());
  }
}

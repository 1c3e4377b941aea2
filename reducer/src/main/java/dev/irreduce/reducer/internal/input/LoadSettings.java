package dev.irreduce.reducer.internal.input;

import dev.irreduce.parser.ParseException;
import dev.irreduce.parser.internal.facts.FactTable;
import dev.irreduce.parser.internal.model.Program;
import dev.irreduce.parser.internal.syntax.Source;
import dev.irreduce.reducer.internal.pipeline.SectionChoice;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a {@code Loader}, which say how files are read.
 *
 * @param asIs whether to take the bytes as they are
 * @param opt the tool that prints bytecode as text
 * @param section the part of a dump log to take
 * @param notes receives a remark about each conversion
 */
public record LoadSettings(
    FactTable facts,
    boolean asIs,
    @Nullable String opt,
    SectionChoice section,
    Consumer<String> notes) {
  public static final LoadSettings STANDARD =
      new LoadSettings(FactTable.bundled(), false, null, SectionChoice.NONE, note -> {});

  public InputConverter intake() {
    return new InputConverter(asIs, new Bytecode(opt, null), facts, notes, section::from);
  }

  /** Reads a file that must hold well-formed IR. */
  public Program parse(Source file) throws IOException, InterruptedException {
    InputConverter.Text text = intake().accept(file);
    if (text.lackOfIr().isPresent()) {
      throw new ParseException(text.lackOfIr().orElseThrow());
    }
    return Program.parse(text.source(), facts);
  }
}
